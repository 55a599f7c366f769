#include "host/workers/pool.hpp"

#include <fcntl.h>
#include <sys/eventfd.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <condition_variable>
#include <cstdio>
#include <deque>
#include <mutex>
#include <thread>

#include "host/workers/python.hpp"
#include "host/workers/standby.hpp"

namespace slalom {
namespace {

struct Finished {
  Job job;
  RunResult result;
};

Request request_for(const Job& job) {
  return {Action::train, job.trainer->file, job.trainer->fingerprint, layout(*job.split), job.settings};
}

RunResult result_of(Reply reply) {
  RunResult result{{}, std::move(reply.curve), std::move(reply.recordings), reply.killed};
  Outcome& outcome = result.outcome;
  if (auto answer = reply.read<Outcome>()) {
    outcome = std::move(*answer);
    outcome.status = std::min(outcome.status, Status::crashed);
    outcome.message = excerpt(outcome.message);
  } else {
    outcome.message = "the trainer " + reply.failure;
    if (!result.curve.empty()) outcome.final = result.curve.back();
    outcome.final.scores = {};
  }
  if (!reply.printed.empty())
    outcome.message += (outcome.message.empty() ? "the trainer printed: " : "; it printed: ") + reply.printed;
  return result;
}

// The worker processes. Each serves one plugin, so there are more of them than train at once.
class WorkerSet {
 public:
  WorkerSet(std::string level, std::size_t most_idle) : level_(std::move(level)), most_idle_(most_idle) {}
  ~WorkerSet() {
    for (const Busy& busy : busy_) busy.worker->dismiss();
    for (Idle& idle : idle_) {
      if (idle.worker->maker() == std::this_thread::get_id())
        idle.worker->dismiss();
      else
        stand_by(idle.plugin, std::move(idle.worker));
    }
  }

  std::size_t training() const { return busy_.size(); }

  void start(Job job) {
    std::unique_ptr<Worker> worker = worker_for(job.trainer->file);
    worker->ask(request_for(job), descriptor(*job.split));
    busy_.push_back({std::move(worker), std::move(job)});
  }

  // Waits a short while for runs to end, or for the descriptor to be readable.
  std::vector<Finished> collect(int descriptor) {
    std::vector<Worker*> workers;
    for (const Busy& busy : busy_) workers.push_back(busy.worker.get());
    Worker::wait_for_any(workers, descriptor);

    std::vector<Finished> finished;
    for (auto& [worker, job] : busy_) {
      auto reply = worker->take_reply();
      if (!reply) continue;
      RunResult result = result_of(std::move(*reply));
      if (result.outcome.status != Status::crashed) idle_.push_back({std::move(worker), job.trainer->file});
      worker.reset();
      finished.push_back({std::move(job), std::move(result)});
    }
    std::erase_if(busy_, [](const Busy& busy) { return busy.worker == nullptr; });
    while (idle_.size() > most_idle_) idle_.pop_front();
    return finished;
  }

 private:
  struct Busy {
    std::unique_ptr<Worker> worker;
    Job job;
  };
  struct Idle {
    std::unique_ptr<Worker> worker;
    std::string plugin;
  };

  std::unique_ptr<Worker> worker_for(const std::string& plugin) {
    if (auto standby = take_standby(plugin)) idle_.push_back({std::move(standby), plugin});
    const auto latest = std::ranges::find(idle_.rbegin(), idle_.rend(), plugin, &Idle::plugin);
    if (latest == idle_.rend()) return std::make_unique<Worker>(level_, plugin);
    std::unique_ptr<Worker> worker = std::move(latest->worker);
    idle_.erase(std::next(latest).base());
    return worker->has_ended() ? worker_for(plugin) : std::move(worker);  // no run is to blame for that
  }

  std::string level_;
  std::size_t most_idle_;
  std::vector<Busy> busy_;
  std::deque<Idle> idle_;  // the longest idle first
};

// Hands queued jobs to the workers from a thread of its own, so that no worker waits while the caller
// prepares data or stores results.
class Dispatcher {
 public:
  Dispatcher(const std::string& level, unsigned workers)
      : workers_(workers), thread_([this, level] { dispatch(level); }) {}
  ~Dispatcher() { stop(); }

  // Queued jobs keep their splits alive, so the queue is bounded in bytes too.
  bool has_room() {
    constexpr std::size_t bytes_per_worker = 6 << 20;
    const std::lock_guard lock(mutex_);
    return queue_.size() < longest_queue && queued_bytes_ < workers_ * bytes_per_worker;
  }

  void add(Job job) {
    const std::lock_guard lock(mutex_);
    queued_bytes_ += bytes_of(job);
    queue_.push_back(std::move(job));
    if (starved_) eventfd_write(alarm_.get(), 1);
  }

  // The runs that have ended. It can wait a short while for some, or for the queue to run dry.
  std::vector<Finished> collect(bool wait) {
    std::unique_lock lock(mutex_);
    if (wait) news_.wait_for(lock, std::chrono::milliseconds(50), [&] { return has_news_; });
    has_news_ = false;
    if (error_ && finished_.empty()) std::rethrow_exception(error_);
    return std::exchange(finished_, {});
  }

  // Abandons the runs in flight, and gives those that have ended.
  std::vector<Finished> stop() {
    stopping_ = true;
    eventfd_write(alarm_.get(), 1);
    if (thread_.joinable()) thread_.join();
    return std::exchange(finished_, {});
  }

 private:
  static constexpr std::size_t longest_queue = 256;

  static std::size_t bytes_of(const Job& job) {
    return layout(*job.split).size + job.settings.initialisation.weights.size() * sizeof(double);
  }

  void dispatch(const std::string& level) try {
    WorkerSet workers(level, 32 + 4 * workers_);
    while (!stopping_) {
      while (workers.training() < workers_) {
        std::optional<Job> job = take();
        if (!job) break;
        workers.start(std::move(*job));
      }
      hand_in(workers.collect(alarm_.get()));
    }
  } catch (...) {
    const std::lock_guard lock(mutex_);
    error_ = std::current_exception();
    announce();
  }

  std::optional<Job> take() {
    const std::lock_guard lock(mutex_);
    if (eventfd_t count = 0; starved_ && !stopping_) eventfd_read(alarm_.get(), &count);
    starved_ = queue_.empty();
    if (starved_) return std::nullopt;
    Job job = std::move(queue_.front());
    queue_.pop_front();
    queued_bytes_ -= bytes_of(job);
    if (queue_.empty()) announce();
    return job;
  }

  // Waking the caller costs about as much as a tiny run, so those wait for company while the queue is long.
  void hand_in(std::vector<Finished> finished) {
    const std::lock_guard lock(mutex_);
    for (Finished& run : finished) {
      if (queue_.size() < longest_queue / 2 || run.result.outcome.final.seconds > 1e-3) announce();
      finished_.push_back(std::move(run));
    }
  }

  void announce() {
    has_news_ = true;
    news_.notify_one();
  }

  const std::size_t workers_;
  const Descriptor alarm_{checked(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK), "start the workers")};
  std::atomic<bool> stopping_ = false;
  std::condition_variable news_;

  std::mutex mutex_;  // guards the members below
  std::deque<Job> queue_;
  std::size_t queued_bytes_ = 0;
  bool starved_ = false;  // a worker could train, but the queue was empty
  bool has_news_ = false;
  std::vector<Finished> finished_;
  std::exception_ptr error_;

  std::thread thread_;
};

// Every worker and split takes descriptors, and the usual soft limit is too low for a large machine.
void allow_many_descriptors() {
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  limit.rlim_cur = limit.rlim_max;
  setrlimit(RLIMIT_NOFILE, &limit);
}

}  // namespace

void run_jobs(const std::string& level, unsigned workers, const Schedule& schedule) {
  allow_many_descriptors();
  Dispatcher dispatcher(level, std::max(workers, 1U));
  std::size_t unfinished = 0;
  const auto deliver = [&](std::vector<Finished>&& finished) {
    for (Finished& run : finished) schedule.done(run.job, std::move(run.result));
    unfinished -= finished.size();
  };

  while (schedule.carry_on()) {
    // Preparing jobs can be slower than training them, and must not keep results from being stored.
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::milliseconds(20);
    bool more = true;
    while (dispatcher.has_room() && std::chrono::steady_clock::now() < deadline) {
      std::optional<Job> job = schedule.next();
      more = job.has_value();
      if (!more) break;
      dispatcher.add(std::move(*job));
      ++unfinished;
    }
    if (!more && unfinished == 0) break;
    deliver(dispatcher.collect(/*wait=*/!more || !dispatcher.has_room()));
  }
  deliver(dispatcher.stop());
}

std::vector<RunResult> run_in_turn(const std::string& level, std::vector<Job> jobs) {
  std::vector<RunResult> results;
  auto job = jobs.begin();
  run_jobs(
      level, 1,
      {[&] { return job == jobs.end() ? std::nullopt : std::optional(std::move(*job++)); },
       [&](const Job&, RunResult result) { results.push_back(std::move(result)); }, [] { return true; }});
  return results;
}

void become_worker(const std::string& level, const Job& job) {
  const Descriptor mailbox = memory_file("slalom-mailbox");
  write_request(mailbox.get(), request_for(job));
  const auto inherited = [](int file) { return std::to_string(checked(dup(file), "start a worker")); };
  std::vector<std::string> command = worker_command(
      level, job.trainer->file, {"debug", inherited(mailbox.get()), inherited(descriptor(*job.split))});
  std::fflush(nullptr);
  execvp(command[0].c_str(), argument_list(command).data());
  throw std::system_error(errno, std::generic_category(), "cannot start " + command[0]);
}

std::vector<double> apply_network(const std::string& level, const Architecture& architecture,
                                  std::span<const double> weights, const Patterns& patterns,
                                  Precision precision) {
  if (patterns.count == 0) return {};
  data::DataInfo sizes{
      .task = data::Task::regress, .inputs = architecture.inputs(), .patterns = {{patterns.count, 0, 0}}};
  if (!patterns.inputs) sizes.nonzeros[Part::train] = 0;  // sparse; how sparse is not needed
  const auto split = share_split(sizes, precision, [&](const PerPart<data::Destination>& destinations) {
    const data::Destination& to = destinations[Part::train];
    if (patterns.inputs)
      std::memcpy(to.inputs, patterns.inputs, patterns.count * sizes.inputs * bytes_per_number(precision));
    else
      to.nonzeros->assign(patterns.nonzeros.begin(), patterns.nonzeros.end());
    return data::Prepared{};
  });
  Request request{.action = Action::apply, .split = layout(*split)};
  request.settings.architecture = architecture;
  request.settings.initialisation.weights.assign(weights.begin(), weights.end());

  Worker worker(level);
  worker.ask(request, descriptor(*split));
  Reply reply = worker.wait_for_reply();
  if (auto outputs = reply.read<std::vector<double>>()) return std::move(*outputs);
  throw std::runtime_error("the worker that applies the network " + reply.failure);
}

}  // namespace slalom
