// What tests need to use the product as its users do.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace slalom::test {

std::filesystem::path source_folder();
std::filesystem::path build_folder();
std::filesystem::path program();  // build/bin/slalom

// The folder that SLALOM_TEST_DATA names. Without it the whole test program ends as skipped, so tests
// that call this have a program of their own.
std::filesystem::path outside_data();

std::string read_file(const std::filesystem::path& file);
bool contains(const std::string& text, const std::string& piece);

using Row = std::map<std::string, std::string>;
std::vector<Row> read_csv(const std::filesystem::path& file);

std::string shell_quoted(const std::string& word);

struct Finished {
  int status;  // 128 + the signal, if one ended it
  std::string out, err;
};

// A temporary folder, removed with all that it holds.
class Scratch {
 public:
  Scratch();
  ~Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path operator/(const std::filesystem::path& name) const { return path_ / name; }
  std::filesystem::path write(const std::filesystem::path& name, const std::string& content) const;

  // Runs a shell command in this folder, with the built `slalom` first on the PATH.
  Finished shell(const std::string& command) const;

 private:
  std::filesystem::path path_;
};

}  // namespace slalom::test
