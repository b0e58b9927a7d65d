# Score the terms that benchmarks/learners.py wrote to a folder, with one of the R originals.
# Rscript peers.R FOLDER LEARNER SEED TREES
arguments <- commandArgs(trailingOnly = TRUE)
folder <- arguments[1]
seed <- as.integer(arguments[3])
trees <- as.integer(arguments[4])

score <- list(
  rf = function(train, test) {
    forest <- ranger::ranger(
      x = train[-1], y = train$y, num.trees = trees, mtry = 10, min.node.size = 1,
      probability = TRUE, oob.error = FALSE, num.threads = 1, seed = seed, verbose = FALSE
    )
    predict(forest, test, num.threads = 1)$predictions[, "1"]
  },
  logit = function(train, test) {
    predict(caTools::LogitBoost(as.matrix(train[-1]), train$y, nIter = 10), as.matrix(test), type = "raw")[, "1"]
  },
  treebag = function(train, test) predict(ipred::bagging(y ~ ., train, nbagg = 25), test, type = "prob")[, "1"],
  c50 = function(train, test) predict(C50::C5.0(train[-1], train$y), test, type = "prob")[, "1"]
)[[arguments[2]]]

seconds <- 0
for (file in Sys.glob(file.path(folder, "*.train"))) {
  train <- read.csv(file)
  train$y <- factor(train$y)
  test <- read.csv(sub("train$", "test", file))
  if (seconds == 0) invisible(score(train, test)) # Loads the package, which is not timed.
  set.seed(seed)
  seconds <- seconds + sum(system.time(scores <- score(train, test))[1:2])
  write(scores, sub("train$", "scores", file), ncolumns = 1)
}
cat(seconds)
