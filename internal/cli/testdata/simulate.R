#!/usr/bin/env Rscript
# Writes simulated.csv: 400 synthetic patients, many steep, shallow, lapsing or off the chart.
set.seed(2020)
patients <- lapply(1:400, function(i) {
  x <- seq(-0.1, by = 0.1, length.out = sample(4:9, 1))
  n <- sample(c(2, 5, 10, 20, 20, 20), 1)
  p <- 0.25 + (0.75 - sample(c(0, 0, 0.05), 1)) * plogis(-exp(rnorm(1, 2.9, 0.7)) * (x - rnorm(1, 0.15, 0.15)))
  data.frame(patient = paste0("S", i), logva = round(x, 1), correct = rbinom(length(x), n, p), trials = n)
})
write.csv(do.call(rbind, patients), "simulated.csv", row.names = FALSE, quote = FALSE)
