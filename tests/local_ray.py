"""A Ray on this machine that talks to nothing else."""

import os
import shutil
import signal
import tempfile
import threading
from contextlib import contextmanager
from unittest import mock

LOOPBACK = "127.0.0.1"
_ENVIRONMENT = {
    "ORT_DISABLE_TELEMETRY": "1",
    "RAY_USAGE_STATS_ENABLED": "0",
    # Without this, Ray trades the loopback address for the one that routes to the internet.
    "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
}


@contextmanager
def local_ray():
    with mock.patch.dict(os.environ, _ENVIRONMENT):
        import ray
        from ray._private import node, ray_constants

        # The sockets in this folder need a short path.
        folder = tempfile.mkdtemp(prefix="ray")
        with (
            mock.patch.object(ray_constants, "ENABLE_RAY_CLUSTER", False),
            # Even with the dashboard and statistics off, this process asks for cloud metadata.
            mock.patch.object(node.Node, "start_api_server"),
        ):
            try:
                ray.init(
                    address="local",
                    num_cpus=3,
                    num_gpus=0,
                    resources={"TPU": 0},
                    include_dashboard=False,
                    object_store_memory=200 << 20,
                    _node_ip_address=LOOPBACK,
                    _temp_dir=folder,
                )
                assert [each["NodeManagerAddress"] for each in ray.nodes()] == [LOOPBACK]
                yield ray
            finally:
                ray.shutdown()
                shutil.rmtree(folder, ignore_errors=True)


@contextmanager
def killing_an_actor(output):
    """Kills one of our model's actors as soon as the folder has a file, and checks that Ray
    had to start it again."""
    from ray._private.state import actors

    done = threading.Event()
    victims = []

    def kill():
        while not any(output.glob("*")):
            if done.wait(0.02):
                return
        victim = next(
            actor
            for actor in actors().values()
            if "_Antecede" in actor["ActorClassName"] and actor["State"] == "ALIVE"
        )
        os.kill(victim["Pid"], signal.SIGKILL)
        victims.append(victim["ActorID"])

    killer = threading.Thread(target=kill)
    killer.start()
    try:
        yield
    finally:
        done.set()
        killer.join()
    (victim,) = victims
    assert actors(victim)["NumRestarts"] == 1
