#!/usr/bin/env bash
# with_slurm.sh PORT PORT COMMAND...: runs the command beside a one-node Slurm of its own, on loopback.
set -euo pipefail
PATH=$PATH:/usr/sbin

# The daemons listen on the host name's address, and check no credentials.
if getent ahosts "$(uname -n)" | grep -qvE '^(127\.|::1 )'; then
  echo "this host's name is not a loopback address, so Slurm was not started" >&2
  exit 77
fi

home=$(mktemp -d)
export SLURM_CONF=$home/slurm.conf
daemons=()
finish() {
  local status=$?
  ((status == 0)) || tail -n 20 "$home"/*.log >&2
  timeout 10 scancel --user "$(id -un)" || true
  kill "${daemons[@]}" || true
  wait
  rm -rf "$home"
}
trap finish EXIT

mkdir "$home/state" "$home/spool"
cat > "$SLURM_CONF" <<END
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
SlurmctldPort=$1
SlurmdPort=$2
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
AuthType=auth/none
CredType=cred/none
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
SlurmUser=$(id -un)
SlurmdUser=$(id -un)
StateSaveLocation=$home/state
SlurmdSpoolDir=$home/spool
SlurmctldPidFile=$home/slurmctld.pid
SlurmdPidFile=$home/slurmd.pid
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=sched_interval=1,batch_sched_delay=0
SlurmdParameters=config_overrides
ReturnToService=2
NodeName=node NodeHostname=localhost NodeAddr=127.0.0.1 CPUs=4
PartitionName=all Nodes=node Default=YES State=UP
END

slurmctld -D &> "$home/slurmctld.log" &
daemons+=($!)
slurmd -D -N node &> "$home/slurmd.log" &
daemons+=($!)
until [[ $(sinfo --noheader --format=%t 2> /dev/null) == idle ]]; do
  kill -0 "${daemons[@]}"
  ((SECONDS < 60))
  sleep 0.2
done
timeout 300 "${@:3}"
