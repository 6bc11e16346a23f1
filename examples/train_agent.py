"""Train a small network to beat `steady`, by actor-critic on the batched environment.

Run it as `python examples/train_agent.py [ROUNDS]`. It needs the `train` extra, for PyTorch.
"""

import sys
import time

import numpy as np
import torch
from torch import nn

from bura.envs import ACTIONS, OBSERVATION_SIZE
from bura.envs.batch import BatchEnv

ROUNDS = int(sys.argv[1]) if len(sys.argv) > 1 else 3000
TABLES, STEPS, TEST_DEALS = 512, 8, 50_000
TRACE = 0.7  # how far a return leans on what happened next, rather than on the critic

torch.manual_seed(1)
torch.set_num_threads(1)
hidden = (nn.Linear(OBSERVATION_SIZE, 128), nn.ReLU(), nn.Linear(128, 64), nn.ReLU())
network = nn.Sequential(*hidden, nn.Linear(64, ACTIONS + 1))


def judge(step):
    """At each table, the log of each action's chance, and the reward to expect."""
    outputs = network(torch.from_numpy(step.observations).float())
    logits = outputs[:, :ACTIONS].masked_fill(torch.from_numpy(~step.masks), -1e9)
    return logits.log_softmax(1), outputs[:, ACTIONS]


def train():
    env = BatchEnv(TABLES, seed=1, opponent="steady")
    optimiser = torch.optim.Adam(network.parameters(), lr=0.003)
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0, ROUNDS)
    step = env.reset()
    for _ in range(ROUNDS):
        played, loss = [], 0
        for _ in range(STEPS):
            logs, values = judge(step)
            actions = torch.multinomial(logs.exp(), 1)
            step = env.step(actions[:, 0].numpy())
            played.append((logs, actions, values, step))
        ahead = judge(step)[1].detach()
        for logs, actions, values, after in reversed(played):
            target = torch.where(torch.tensor(after.dones), torch.tensor(after.rewards), ahead)
            surprise = target - values
            actor = -surprise.detach() * logs.gather(1, actions)[:, 0]
            entropy = -(logs.exp() * logs).sum(1)
            loss += (actor + 0.25 * surprise**2 - 0.02 * entropy).mean()
            ahead = torch.lerp(values.detach(), target, TRACE)
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()


@torch.no_grad()
def scores():
    """One new deal at each table, half of them from each seat. A draw scores a half."""
    env = BatchEnv(TEST_DEALS, seed=2, opponent="steady")
    step, found = env.reset(), np.full(TEST_DEALS, np.nan)
    while np.isnan(found).any():
        step = env.step(judge(step)[0].argmax(1).numpy())
        found = np.where(np.isnan(found) & step.dones, (step.rewards + 1) / 2, found)
    return found


train()
found = scores()
score, margin = found.mean(), 1.96 * found.std() / TEST_DEALS**0.5
print(f"Trained on {ROUNDS * STEPS * TABLES:,} steps; {time.process_time():.0f} s of CPU in all.")
print(f"It scores {score:.1%} +/- {margin:.1%} against steady in {TEST_DEALS:,} deals.")
