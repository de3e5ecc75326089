"""Run this file to train a two-player Zooloretto policy. Name it as a bot to play the policy."""

from functools import cache

import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env

from zooloretto.learning import as_bot, solo_env

POLICY = "zooloretto-policy.zip"
torch.set_num_threads(1)  # The network is too small to gain from more.


@cache  # The arena asks for a bot for every game.
def make_bot():
    model = MaskablePPO.load(POLICY, device="cpu")

    def policy(observation, mask):
        return model.predict(observation, action_masks=mask, deterministic=True)[0]

    return as_bot(policy, players=2)


if __name__ == "__main__":
    tables = make_vec_env(lambda: solo_env(["random"], reward="win_chances"), n_envs=16)
    settings = {"n_steps": 128, "batch_size": 256, "n_epochs": 4, "learning_rate": 2e-3, "gae_lambda": 0.5}
    model = MaskablePPO("MlpPolicy", tables, **settings, seed=1, device="cpu", verbose=1)
    model.learn(100_000).save(POLICY)
