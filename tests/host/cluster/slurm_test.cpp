// slalom submit on a real slurmctld and slurmd.
#include <netinet/in.h>
#include <sys/socket.h>

#include <array>

#include "host/system/files.hpp"
#include "tests/support/commands.hpp"

namespace slalom::test {
namespace {

// Two that the kernel found free on loopback.
std::string free_ports() {
  std::string ports;
  std::array<Descriptor, 2> sockets;
  for (Descriptor& held : sockets) {
    held = Descriptor(checked(socket(AF_INET, SOCK_STREAM, 0), "open a socket"));
    sockaddr_in address{AF_INET, 0, {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    checked(bind(held.get(), reinterpret_cast<sockaddr*>(&address), size), "find a port");
    checked(getsockname(held.get(), reinterpret_cast<sockaddr*>(&address), &size), "find a port");
    ports += " " + std::to_string(ntohs(address.sin_port));
  }
  return ports;
}

struct Cluster : Terminal {
  Cluster() {
    write("s.toml", R"(data = ["iris", "xor"]
epochs = 10
seeds = 3
tune = 4
trainer = ["ebp:label=it's $(a) `b` 5%", "bold-driver"]
)");
  }

  std::string on_slurm(const std::string& script) const {
    const auto starter = source_folder() / "tests/host/cluster/with_slurm.sh";
    const Finished finished =
        shell(shell_quoted(starter) + free_ports() + " bash -euc " + shell_quoted(script));
    BOOST_TEST_REQUIRE(finished.status == 0, finished.out << finished.err);
    return finished.out + finished.err;
  }

  std::string log(const std::string& name) const { return read_file(path() / name); }
};

}  // namespace

BOOST_FIXTURE_TEST_CASE(a_tuned_study_gives_the_same_scores_and_only_what_is_missing_is_redone, Cluster) {
  const std::string out = "it's $(a) `b` 100%j \"c\"";
  on_slurm("out=" + shell_quoted(out) + R"(
    slalom submit s.toml --shards 3 --jobs 2 --wait --out "$out" > first.log
    cp -r "$out" first
    slalom submit s.toml --shards 3 --out "$out" > again.log
    slalom submit s.toml --shards 8 --seeds 4 --wait --out "$out" > more.log)");
  check_says(log("first.log"), {": race, 3 shards", ": merge-race", "Report:"});
  check_says(log("first/slurm/race-2.log"), {"Tuning: 16 runs to do", "Racing: 4 runs to do"});
  check_says(log("again.log"), {"nothing to submit"});
  check_says(log("more.log"), {": race, 2 shards"});

  succeed("slalom run s.toml --out here");
  BOOST_TEST(scores("first") == scores("here"));
  succeed("slalom run s.toml --seeds 4 --out here");
  BOOST_TEST(scores(out) == scores("here"));
}

BOOST_FIXTURE_TEST_CASE(tasks_find_a_python_module_in_the_working_folder, Cluster) {
  write("local.py",
        "import slalom\nclass Descent(slalom.Trainer):\n"
        "    def step(self, net): net.add_gradient(net.weights, -0.1, net.weights)\n");
  check_says(on_slurm("slalom submit --data xor --epochs 2 --shards 1 --trainer local.Descent --wait"),
             {"Report:"});
}

BOOST_FIXTURE_TEST_CASE(a_cancelled_task_is_named_and_redone, Cluster) {
  on_slurm(R"(
    submit() { slalom submit s.toml --tune 0 --shards 3 "$@"; }
    submit --sbatch partition=nowhere 2> refused.log || echo "status $?" >> refused.log
    submit --sbatch hold
    submit 2> busy.log || echo "status $?" >> busy.log
    { read -r array; read -r merge || true; } < results/slurm/jobs
    scancel "${array}_2"
    scontrol release "${array}_1,${array}_3,$merge"
    while [[ $(squeue --noheader) ]]; do sleep 0.2; done
    cp results/slurm/merge-race.log gap.log
    submit --wait > redone.log
    slalom submit --data xor --epochs 2 --shards 2 --wait --out 'back\slash %j')");
  check_says(log("refused.log"), {"Slurm refused the race job", "partition", "status 2"});
  check_says(log("busy.log"), {"Slurm still has jobs", "scancel", "status 2"});
  check_says(log("gap.log"), {"Missing:", "xor 2-4-2: seed 2 of every trainer"});
  check_says(log("redone.log"), {": race, 1 shard"});
  succeed("slalom run s.toml --tune 0 --out here");
  BOOST_TEST(scores("results") == scores("here"));
}

}  // namespace slalom::test
