"""From annotations and a network to data sets: mapping, rescue, labels, folds and the time-lapse split."""
