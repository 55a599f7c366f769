# Everything that builds and tests slalom, for any x86-64 Linux with glibc 2.28 or later. It needs no root.
name: slalom
channels: [conda-forge, nodefaults]
dependencies:
  # Tools. npm, from nodejs, fetches Chart.js.
  - gcc
  - gxx
  - sysroot_linux-64 =2.28
  - cmake
  - make
  - ninja
  - pkg-config
  - nodejs
  # Libraries
  - eigen
  - expat
  - fast_float
  - fmt
  - libboost-devel
  - libiconv
  - libmatio
  - libsndfile
  - libsqlite
  - libutf8proc
  - libzip
  - nlohmann_json
  - simdjson
  - soxr
  - tomlplusplus
  - uchardet
  - xsimd
  - xxhash
  - zlib
  # For --figures
  - gnuplot
  # For pip install
  - cloudpickle
  - pandas
  - pip
  - scikit-build-core
  # For the tests
  - clangxx
  - git
  - groff
