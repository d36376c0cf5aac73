#!/usr/bin/env Rscript
# Writes golden.txt: inputs, and what R's own routines make of them. Run it in this folder. Needs sandwich.
set.seed(14)
sink("golden.txt")
put <- function(name, x) cat(name, sprintf("%.15g", as.numeric(x)), "\n")
sample_of <- function(name, patient, mean, step = 0.02) {
  y <- round((mean + rexp(100, 14)[patient] + rexp(length(patient), 20)) / step) * step
  y <- round(y, 9)
  put(name, y); put(paste0(name, ".patient"), patient)
  data.frame(y, patient, group = name)
}
clustered <- function(name, a, b) {
  d <- rbind(a, b); d$group <- factor(d$group, levels = c(b$group[1], a$group[1]))
  fit <- lm(y ~ group, d)
  put(name, c(coef(fit)[2], coef(fit)[2] / sqrt(sandwich::vcovCL(fit, cluster = d$patient, type = "HC2")[2, 2])))
}
whole <- function(test) c(test$statistic, test$p.value, test$conf.int)

# One eye each, with ties and without.
a <- sample_of("a", 1:17, 0); b <- sample_of("b", 18:42, 0.05)
put("welch", whole(t.test(a$y, b$y))); put("one", whole(t.test(a$y)))
put("rank.ties", suppressWarnings(wilcox.test(a$y, b$y)$p.value))
c <- sample_of("c", 1:12, 0, 1e-6); d <- sample_of("d", 13:43, 0.04, 1e-6)
put("rank.exact", wilcox.test(c$y, d$y)$p.value)

# The same patients in both groups.
e <- sample_of("e", 1:17, 0.03)
put("paired", whole(t.test(a$y, e$y, paired = TRUE)))

# Both eyes of some, and then some with an eye in each group.
f <- sample_of("f", sort(c(1:15, 1:9)), 0); g <- sample_of("g", sort(c(16:35, 20:33)), 0.05)
clustered("both", f, g)
h <- sample_of("h", sort(c(10:30, 18:26)), 0.05)
clustered("mixed", f, h)
put("variance", sandwich::vcovCL(lm(y ~ 1, f), cluster = f$patient, type = "HC2"))

plans <- expand.grid(effect = c(0.05, 0.1, 0.3, 0.667, 1, 2.5), alpha = c(0.05, 0.001), power = c(0.8, 0.95))
put("effect", plans$effect); put("alpha", plans$alpha); put("power", plans$power)
put("needed", mapply(function(e, a, p) ceiling(power.t.test(delta = e, sig.level = a, power = p, tol = 1e-9)$n),
  plans$effect, plans$alpha, plans$power))
