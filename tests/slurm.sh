#!/usr/bin/env bash
# Run a config through the SLURM profile on a one-node cluster that this script starts, and cancel one job on the way.
# The tables must equal those of a local run. Needs root, and Debian's slurm-wlm and munge; not part of CI.
#
#   uv run tests/slurm.sh CONFIG [FOLDER_OF_A_LOCAL_RUN]
set -euo pipefail
config=$(realpath "$1")
work=$(mktemp -d)
local_run=$(realpath -m "${2:-$work/local}")
echo "Working in $work"

export SLURM_CONF=$work/slurm.conf
mkdir "$work/state" "$work/spool"
cat >"$SLURM_CONF" <<CONF
ClusterName=test
SlurmctldHost=$(hostname -s)(127.0.0.1)
SlurmUser=root
AuthInfo=socket=$work/munge.socket
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
StateSaveLocation=$work/state
SlurmdSpoolDir=$work/spool
SlurmctldPidFile=$work/slurmctld.pid
SlurmdPidFile=$work/slurmd.pid
SlurmctldLogFile=$work/slurmctld.log
SlurmdLogFile=$work/slurmd.log
JobCompType=jobcomp/filetxt
JobCompLoc=$work/jobs.txt
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU_Memory
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
MinJobAge=43200
GresTypes=gpu
NodeName=$(hostname -s) NodeAddr=127.0.0.1 CPUs=4 RealMemory=16000 Gres=gpu:1
PartitionName=other Nodes=ALL Default=YES State=UP
PartitionName=work Nodes=ALL State=UP
CONF
echo "Name=gpu File=/dev/null" >"$work/gres.conf" # A GPU in name only, to see that a rule can ask for one.

# Inside a job, the plugin clears SLURM_CONF before it calls srun.
mkdir "$work/bin"
printf '#!/bin/sh\nSLURM_CONF=%s exec %s "$@"\n' "$SLURM_CONF" "$(command -v srun)" >"$work/bin/srun"
chmod +x "$work/bin/srun"
export PATH="$work/bin:$PATH"

mungekey --create --keyfile "$work/munge.key"
munged --force --key-file "$work/munge.key" --socket "$work/munge.socket" --pid-file "$work/munged.pid" \
    --log-file "$work/munged.log" --seed-file "$work/munge.seed"
trap 'kill $(cat "$work"/*.pid) $(jobs -p) 2>/dev/null || true' EXIT
slurmctld
slurmd

cancel_first_training() {
    until job=$(squeue --noheader --states RUNNING --format '%i %k' | awk '/rule_train/ {print $1; exit}') && [ -n "$job" ]; do
        sleep 0.5
    done
    scancel "$job"
}
cancel_first_training &

# Without an accounting database there is no sacct, so the plugin must ask squeue.
hem run "$config" --directory "$work/cluster" --partition work -- \
    --slurm-status-command squeue --slurm-no-account --set-resources select_features:gpu=1
[ -d "$local_run" ] || hem run "$config" --directory "$local_run"

expect() { grep --quiet -- "$1" "$work/jobs.txt" || { echo "No job with $1" && exit 1; }; }
expect JobState=CANCELLED
expect Partition=work
[ "$(scontrol show jobs | grep --count 'TresPerJob=gres.gpu.1')" -gt 0 ]
for table in "$work"/cluster/results/*/*.tsv; do
    cmp "$table" "$local_run/${table#"$work"/cluster/}"
done
echo "$(wc -l <"$work/jobs.txt") SLURM jobs, one of them cancelled and retried, gave the tables of the local run."
