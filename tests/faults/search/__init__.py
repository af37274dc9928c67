"""A seeded search of faults: a crowd plays at random while parts of the hall fail, and an audit follows."""
