// Keeps the cores that slalom was started with. soxr loads libgomp, which pins the whole program to one core
// before main if OMP_PROC_BIND or OMP_PLACES is set, as they are on many clusters.
#include <sched.h>

namespace slalom::cli {
namespace {

cpu_set_t first_affinity;

void save_affinity() { sched_getaffinity(0, sizeof first_affinity, &first_affinity); }

// The loader runs this section first, then the libraries' constructors, and then ours.
[[gnu::used, gnu::section(".preinit_array")]] void (*before_libraries)() = save_affinity;

[[gnu::constructor]] void restore_affinity() { sched_setaffinity(0, sizeof first_affinity, &first_affinity); }

}  // namespace
}  // namespace slalom::cli
