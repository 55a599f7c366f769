// Every kind of bad plugin in one. A copy named segfault.so is a trainer "segfault" that does just that.
#include <dlfcn.h>
#include <unistd.h>

#include <atomic>
#include <cfenv>
#include <chrono>
#include <clocale>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <slalom/trainer.hpp>

namespace {

const std::string& fault() {
  static const std::string name = [] {
    Dl_info self{};
    dladdr(reinterpret_cast<void*>(&fault), &self);
    const std::string file = std::strrchr(self.dli_fname, '/') + 1;
    return file.substr(0, file.find('.'));
  }();
  return name;
}

void spin() {
  for (volatile bool forever = true; forever;) continue;
}

void segfault() {
  std::signal(SIGSEGV, SIG_DFL);  // a sanitizer in the worker would turn it into an exit
  static int* volatile nowhere = nullptr;
  *nowhere = 1;
}

void eat_memory() {
  constexpr std::size_t bite = 16 << 20;
  static std::vector<std::string> eaten;
  while (eaten.size() < 128) eaten.emplace_back(bite, 'x');
  spin();
}

template <class Real>
struct Misfit {
  Real rate = 0.3;
  std::string way = fault() == "bad-choice" ? "sideways" : "up", say = "nothing";
  slalom::Vector<Real> gradient;

  ~Misfit() {
    if (fault() == "hang-at-end" && gradient.size() > 0) spin();
  }

  void declare(slalom::Options& options) {
    auto option = options.add(fault() == "reserved-option" ? "batch" : "rate", rate,
                              fault() == "no-help" ? "" : "learning rate");
    option.at_least(fault() == "bad-default" ? 1 : 0);
    if (fault() != "no-search") option.search(fault() == "bad-search" ? -1 : 0.01, 1);
    if (fault() == "option-twice") options.add("rate", rate, "again");
    if (!fault().starts_with("wordy") && fault() != "bad-choice") return;
    options.add("way", way, "a choice").choices("down|up");
    options.add("say", say, "a text");
  }

  // Leaves its process's number as a link, and calls the host until there is a file `go`.
  void await_file(slalom::Net<Real>& net, const std::string& folder) {
    if (symlink(std::to_string(getpid()).c_str(), (folder + "/pid").c_str()) != 0) std::abort();
    while (access((folder + "/go").c_str(), F_OK) != 0) net.charge(0), usleep(1000);
  }

  // These strike in the third epoch.
  void misbehave(slalom::Net<Real>& net) {
    if (fault() == "segfault") segfault();
    if (fault() == "abort") std::fputs("first\nlast \xff\x1bwords\n", stderr), std::abort();
    if (fault() == "exit") std::exit(11);
    if (fault() == "exit-quietly") std::exit(0);
    if (fault() == "hang-at-exit") std::atexit(spin), std::exit(0);
    if (fault() == "throw") throw std::runtime_error("no luck");
    if (fault() == "spin") spin();
    if (fault() == "sleep") sleep(1000);
    if (fault() == "stop") std::raise(SIGSTOP);
    if (fault() == "await-file") await_file(net, std::getenv("MISFIT_FOLDER"));
    if (fault() == "eat-memory") eat_memory();
    if (fault() == "print") std::printf("%s\nhello", std::string(200'000, 'x').c_str());
    if (fault() == "nan") net.weights()[0] = std::numeric_limits<Real>::quiet_NaN();
    if (fault() == "wrong-size") net.forward(gradient.head(1));
    if (fault() == "close-descriptors") {
      for (int number = 0; number < 1024; ++number) close(number);
      spin();
    }
    if (fault() == "stray-write" && write(4, "?", 1) == 1) sleep(1000);
    if (fault() == "fork" && fork() == 0) sleep(1000);
    if (fault() == "fork") segfault();
    if (fault() == "set-locale") std::setlocale(LC_ALL, "");
    if (fault().starts_with("wordy")) net.converged(way + " " + say);
    if (fault() == "leave-pid") std::printf("%d", getpid());
    while (fault() == "print-forever") std::puts("again");
    while (fault() == "call-forever") net.loss_and_gradient(net.weights(), gradient);
  }

  // These only `slalom check` notices.
  Real rate_in_use(slalom::Net<Real>& net) {
    static int steps_ever = 0;
    const auto nanoseconds = std::chrono::steady_clock::now().time_since_epoch().count();
    if (fault() == "static-state") return rate * (1 + Real(0.1) / ++steps_ever);
    if (fault() == "clock") return rate * (1 + Real(nanoseconds % 100'003) / 1e7);
    if (fault() == "uphill") return -rate / 1000;
    if (fault() == "normalise") return rate / 30 / gradient.norm();
    if (fault() == "stuck-in-f32") return sizeof(Real) == 4 ? 0 : rate;
    if (fault() == "needs-hidden") net.layer(1);
    if (fault() == "needs-full-batch" && net.batch_size() < net.patterns()) std::abort();
    if (fault() == "busy")
      for (slalom::Index count = 0; count < net.size() * net.batch_size() / 4; ++count)
        std::atomic_signal_fence(std::memory_order_seq_cst);
    if (fault() == "zero-rate" && rate == 0) std::abort();
    return rate;
  }

  void step(slalom::Net<Real>& net) {
    net.loss_and_gradient(net.weights(), gradient);
    net.weights() -= rate_in_use(net) * gradient;
    if (net.epoch() == 3) misbehave(net);
    if (net.epoch() >= 2) net.record("epoch", net.epoch());
    if (fault() == "round-up") {
      const volatile float tiny = 1e-30F;
      net.record("subnormal", tiny * 1e-10F * 1e30F);
      net.record("rounding", std::fegetround());
      std::fesetenv(FE_DFL_ENV);
      std::fesetround(FE_UPWARD);
    }
  }
};

// The table as a later form of this ABI version might have it, with more members in each structure.
const slalom_trainer* lengthened(const slalom_trainer& table) {
  struct Option {
    slalom_option known;
    double more;
  };
  static struct {
    slalom_trainer known;
    double more;
  } longer{table, 1};
  static std::vector<Option> options;
  for (std::size_t index = 0; index < table.option_count; ++index)
    options.push_back({table.options[index], 1});
  longer.known.options = &options[0].known;
  longer.known.size = sizeof longer;
  longer.known.option_size = sizeof(Option);
  return &longer.known;
}

}  // namespace

extern "C" const slalom_trainer* slalom_entry() {
  if (fault() == "segfault-at-load") segfault();
  if (fault() == "hang-at-load") spin();
  if (fault() == "null-table") return nullptr;
  static slalom_trainer table = *slalom::detail::table<Misfit>(fault().c_str(), "misbehaves");
  if (fault() == "future-abi") table.abi_version = 99;
  if (fault() == "no-step") table.step = nullptr;
  if (fault() == "impostor") table.name = "ebp";
  if (fault() == "bad-name") table.name = "a:b";
  if (fault() == "old-abi") table.abi_version = 1;
  return fault() == "wordy-and-later" ? lengthened(table) : &table;
}
