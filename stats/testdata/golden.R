#!/usr/bin/env Rscript
# Writes golden.txt: inputs, and what R's own routines make of them. Run it in this folder.
# Needs sandwich, nortest and psyphy, and Debian's python3-statsmodels for BKY.
set.seed(2021)
sink("golden.txt")
put <- function(name, x) cat(name, sprintf("%.15g", as.numeric(x)), "\n")
tie <- function(x) round(x, 9)

# Tails, as logarithms.
t <- c(0.01, 0.5, 2.5, 9, 45, 300, 60, 1e4); df <- c(1e6, 3, 12, 5198, 13299, 1e6, 1e7, 200)
put("t", t); put("t.df", df); put("t.log", log(2) + pt(-t, df, log.p = TRUE))
put("t.critical", qt(0.025, c(5, 768, 769, 1e5), lower.tail = FALSE))
z <- c(0.1, 2, 10, 34.9, 35.1, 400); put("z", z); put("z.log", log(2) + pnorm(-z, log.p = TRUE))
x <- c(1.1665, 30, 2000, 9000, 5e4); df <- c(1, 10, 3, 1999, 10)
put("chi", x); put("chi.df", df); put("chi.log", pchisq(x, df, lower.tail = FALSE, log.p = TRUE))
q <- c(0.5, 3, 4.5, 6); k <- c(3, 2, 11, 9); put("q", q); put("q.k", k); put("q.p", ptukey(q, k, Inf, lower.tail = FALSE))

# Adjustments, with ties.
p <- sample(c(signif(runif(30)^4, 3), 0.01, 0.01, 0.05, 1, 1e-12, 0.04, 0.04))
put("p", p)
for (m in c("holm", "hochberg", "hommel", "bonferroni", "BH", "BY", "none")) put(paste0("p.", tolower(m)), p.adjust(p, m))
bky <- paste0("from statsmodels.stats.multitest import multipletests as m; print(*m([", toString(p), "], 0.05, 'fdr_tsbky')[1].clip(0, 1))")
put("p.bky", strsplit(system2("/usr/bin/python3", c("-c", shQuote(bky)), stdout = TRUE), " ")[[1]])

# Four formulas on 120 eyes with heavy tails; the first 80 eyes come in pairs.
n <- 120; patient <- c(rep(1:40, each = 2), 41:80)
shared <- rt(80, 5)[patient] * 0.2 + rt(n, 5) * 0.2
e <- round(sapply(c(0.12, 0.15, 0.22, 0.3), function(s) shared + rt(n, 5) * s + s / 5), 2)
for (j in 1:4) put(paste0("e", j), e[, j])
put("starts", c(which(!duplicated(patient)) - 1, n))
x <- e[, 1]; s <- (x - mean(x)) / sd(x)
put("summary", c(mean(x), sd(x), mean(abs(x - mean(x))), mean(abs(x)), median(abs(x)), sqrt(mean(x^2)),
  100 * mean(abs(x) <= 0.5 + 1e-9), mean(abs(s)), n / ((n - 1) * (n - 2)) * sum(s^3), mean(s^4) / mean(s^2)^2 - 3))
sizes <- c(3, 5, 8, 11, 12, 30, 120); put("sizes", sizes)
put("shapiro", sapply(sizes, function(m) unlist(shapiro.test(x[1:m])[1:2])))
put("anderson", sapply(sizes[-(1:2)], function(m) unlist(nortest::ad.test(x[1:m])[1:2])))
pairs <- combn(4, 2)
each <- function(name, f) put(name, apply(pairs, 2, function(ab) f(e[, ab[1]], e[, ab[2]])))
slope_t <- function(a, b, cov) { fit <- lm(I(a + b) ~ I(a - b)); coef(fit)[2] / sqrt(cov(fit)[2, 2]) }
each("hc.p", function(a, b) 2 * pt(-abs(slope_t(a, b, function(f) sandwich::vcovHC(f, type = "HC4"))), n - 2))
each("clustered.t", function(a, b) slope_t(a, b, function(f) sandwich::vcovCL(f, cluster = patient, type = "HC3")))
each("sd.difference", function(a, b) sd(a) - sd(b))
each("mp.p", function(a, b) cor.test(a - b, a + b)$p.value)
each("sc.p", function(a, b) cor.test(rank(tie(a - b)), rank(tie(a + b)))$p.value)
each("wilcoxon.p", function(a, b) suppressWarnings(wilcox.test(tie(abs(a) - abs(b)))$p.value))
d <- rnorm(20, 0.4); put("untied", d); put("untied.p", wilcox.test(d)$p.value)
put("friedman", unlist(friedman.test(abs(e))[c(1, 3)]))
ranks <- colMeans(t(apply(abs(e), 1, rank)))
put("nemenyi.p", ptukey(abs(ranks[pairs[1, ]] - ranks[pairs[2, ]]) / sqrt(20 / (12 * n)), 4, Inf, lower.tail = FALSE))
within <- function(x) factor(abs(x) <= 0.5 + 1e-9, c(FALSE, TRUE))
each("mcnemar.p", function(a, b) mcnemar.test(within(a), within(b))$p.value)
each("mae.clustered.t", function(a, b) { fit <- lm(I(abs(a) - abs(b)) ~ 1); coef(fit) / sqrt(sandwich::vcovCL(fit, cluster = patient)) })
put("wilson", 100 * prop.test(sum(within(x) == TRUE), n, correct = FALSE)$conf.int)
put("yates.p", prop.test(c(sum(within(e[1:50, 1]) == TRUE), sum(within(e[51:n, 4]) == TRUE)), c(50, 70))$p.value)

# The bootstrap written plainly: rows of whole patients are copied for each resample.
B <- 19999; rows <- split(1:n, patient)
draws <- replicate(B, { g <- sample(80, replace = TRUE); list(row = unlist(rows[g]), id = rep(1:80, lengths(rows[g]))) }, simplify = FALSE)
t_of <- function(d, id, centre) (mean(d) - centre) / sqrt(sum(rowsum(d - mean(d), id)^2)) * length(d)
for (metric in c("mean", "mae", "rmse")) {
  loss <- switch(metric, mean = e, mae = abs(e), rmse = e^2)
  d <- loss[, pairs[1, ]] - loss[, pairs[2, ]]
  observed <- abs(apply(d, 2, t_of, patient, 0))
  null <- abs(apply(d, 2, function(d) sapply(draws, function(r) t_of(d[r$row], r$id, mean(d)))))
  put(paste0(metric, ".p"), (1 + colSums(sweep(null, 2, observed, ">="))) / (1 + B))
  strongest <- order(-observed)
  steps <- sapply(1:6, function(k) (1 + sum(apply(null[, strongest[k:6], drop = FALSE], 1, max) >= observed[strongest[k]])) / (1 + B))
  put(paste0(metric, ".rw"), cummax(steps)[order(strongest)])
}
each("medae.p", function(a, b) {
  d <- tie(sapply(draws, function(r) median(abs(a[r$row])) - median(abs(b[r$row]))))
  min(1, (1 + 2 * min(sum(d <= 0), sum(d >= 0))) / (1 + B))
})
a <- abs(e[1:50, 1]); b <- abs(e[51:n, 3])
welch <- function(x, y, centre) abs(mean(x) - mean(y) - centre) / sqrt(mean((x - mean(x))^2) / 50 + mean((y - mean(y))^2) / 70)
observed <- min(welch(a, b, 0), abs(mean(a) - mean(b)) / sqrt((49 * var(a) + 69 * var(b)) / 120 * (1 / 50 + 1 / 70)))
put("groups.mae.p", (1 + sum(replicate(B, welch(sample(a, replace = TRUE), sample(b, replace = TRUE), mean(a) - mean(b))) >= observed)) / (1 + B))
put("welch", unlist(t.test(a, b)[c(3, 4)])); put("paired", unlist(t.test(a, b[1:50], paired = TRUE)[c(3, 4)]))

# Acuity.
for (groups in 2:3) {
  counts <- array(rpois(groups * 2 * 4, 7) + 1, c(groups, 2, 4))
  put(paste0("cmh.correct", groups), counts[, 1, ]); put(paste0("cmh.wrong", groups), counts[, 2, ])
  put(paste0("cmh", groups), unlist(mantelhaen.test(counts, correct = FALSE)[c(1, 3)]))
}
xi <- round(rnorm(300, 0.1, 0.08), 4); v <- round(runif(300, 2e-4, 8e-4), 6); put("xi", xi); put("xi.variance", v)
u <- xi[1] - xi[2:6]; put("delta.set", u %*% solve(diag(v[2:6]) + v[1], u))
delta <- outer(xi, xi, "-")^2 / outer(v, v, "+"); delta <- sort(delta[upper.tri(delta)], decreasing = TRUE); m <- length(delta)
put("power", sapply(list(0.05 * (1:m) / m, 0.05 / (m:1), 0.05 / m), function(level)
  mean(pchisq(qchisq(level, 1, lower.tail = FALSE), 1, ncp = delta, lower.tail = FALSE))))
x <- (0:6) / 10; k <- c(9, 13, 17, 29, 35, 39, 39); put("levels", x); put("correct", k)
strict <- glm.control(1e-14, 500)
fit_with <- function(link) glm(cbind(k, 40 - k) ~ x, binomial(link), control = strict)
threshold <- function(fit, eta) { b <- coef(fit); g <- c(-1, (b[1] - eta) / b[2]) / b[2]; c(b, (eta - b[1]) / b[2], g %*% vcov(fit) %*% g, deviance(fit)) }
put("logit", threshold(fit_with(psyphy::mafc.logit(4)), 0))
put("probit", threshold(fit_with(psyphy::mafc.probit(4)), 0))
put("weibull", threshold(fit_with(psyphy::mafc.cloglog(4)), log(log(2))))
put("lapse", threshold(fit_with(psyphy::logit.2asym(0.25, 0.02)), 0))
best <- fit_with(psyphy::mafc.logit(4)); centre <- threshold(best, 0)[3]
drop <- function(xi) deviance(glm(cbind(k, 40 - k) ~ 0 + I(x - xi), binomial(psyphy::mafc.logit(4)), control = strict)) - deviance(best) - qchisq(0.95, 1)
put("profile", c(uniroot(drop, centre - c(0.1, 0), tol = 1e-10)$root, uniroot(drop, centre + c(0, 0.1), tol = 1e-10)$root))
refit <- function() { k <- rbinom(7, 40, fitted(best)); deviance(suppressWarnings(glm(cbind(k, 40 - k) ~ x, binomial(psyphy::mafc.logit(4)), start = coef(best)))) }
put("goodness.p", mean(replicate(4000, refit()) >= deviance(best)))
