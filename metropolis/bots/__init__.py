"""The CPU players of Metropolis. `docs/metropolis-bots.md` says how they think."""
