# A workspace of its own, so that the peers stay out of the ordinary set-up.
packages: []
