"""The operator's commands: `up`, `account`, `serve`, `migrate`, `backup` and `doctor`."""
