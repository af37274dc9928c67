"""The operator's commands: `up`, `account`, `attach`, `serve`, `migrate`, `backup`, `restore` and `doctor`."""
