"""Training of the linear model: losses, oracles and the structured SVM."""
