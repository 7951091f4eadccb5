"""A real single-node SLURM, in namespaces of its own.

It has its own /etc/slurm, so no real cluster's settings are touched, and nothing but a loopback
interface, as compute nodes often have no internet. Ending its first process ends all of it.
"""

import os
import shutil
import socket
import subprocess
from contextlib import contextmanager
from pathlib import Path

from project import wait_for

CONFIGURATION = """
ClusterName=test
SlurmctldHost={host}(127.0.0.1)
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=root
SlurmdUser=root
AuthInfo=socket=/run/munge.socket
StateSaveLocation=/run/state
SlurmdSpoolDir=/run/spool
SlurmctldLogFile=/etc/slurm/controller.log
SlurmdLogFile=/etc/slurm/node.log
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
JobAcctGatherType=jobacct_gather/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
MinJobAge=600
ReturnToService=2
GresTypes=gpu
NodeName={host} NodeAddr=127.0.0.1 CPUs=4 RealMemory=64000 Gres=gpu:1
PartitionName=plain Nodes={host} Default=YES State=UP
PartitionName=fancy Nodes={host} State=UP
"""
START = """
set -e
mount --bind "$1" /etc/slurm
mount -t tmpfs tmpfs /run
ip link set lo up
ip address add 127.0.0.2/8 dev lo
mkdir /run/state /run/spool
mungekey --create --keyfile /run/munge.key
munged --force --key-file /run/munge.key --socket /run/munge.socket --pid-file /run/munge.pid \\
    --log-file /run/munge.log --seed-file /run/munge.seed
slurmctld
slurmd
touch "$1/started"
sleep infinity &
wait
"""


def available():
    programs = ("slurmctld", "slurmd", "munged", "unshare", "ip", "conda")
    return os.geteuid() == 0 and all(map(shutil.which, programs))


@contextmanager
def cluster(folder):
    """Yield the words to put before a command to run it on the cluster's login node."""
    folder.mkdir()
    host = socket.gethostname().split(".")[0]
    (folder / "slurm.conf").write_text(CONFIGURATION.format(host=host))
    (folder / "gres.conf").write_text("Name=gpu File=/dev/null\n")
    isolated = ["unshare", "--mount", "--net", "--pid", "--fork", "--kill-child", "--mount-proc"]
    process = subprocess.Popen([*isolated, "bash", "-c", START, "start", folder])
    try:
        wait_for((folder / "started").exists, 30)
        first = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()[0]
        login = ["nsenter", "--target", first, "--mount", "--net", "--pid"]
        wait_for(
            lambda: (
                "idle" in subprocess.run([*login, "sinfo"], capture_output=True, text=True).stdout
            ),
            30,
        )
        yield login
    finally:
        process.kill()
        process.wait()
