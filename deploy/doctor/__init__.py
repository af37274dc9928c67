"""`tablehall doctor`: tries what players rely on, and says how to mend what fails."""

from deploy.doctor.command import doctor

__all__ = ["doctor"]
