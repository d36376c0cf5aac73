# Makes clinic.csv, which is synthetic, and writes R's results on it to figures.txt.
library(splines)
library(sandwich)
set.seed(16)
sink("figures.txt")
put <- function(name, ...) writeLines(paste(c(paste(name, collapse = "/"), sprintf("%.12g", c(...))),
  collapse = " "))

# Against the axial length Barrett is level, Kane rises, and Olsen is a U. Surgeon S6 misses the target.
patient <- c(1:300, 1:120)
n <- length(patient)
al <- round(c(rep(c(-1, 1), 150) * rep(abs(rnorm(150, 0, 1.3)), each = 2))[patient] + 24 + rnorm(n, 0, 0.1), 2)
shared <- 0.25 * rnorm(300)[patient] + 0.1 * rt(n, 6)
error <- function(bias) round(bias + shared + 0.12 * rnorm(n), 3)
surgeon <- sample(paste0("S", 1:6), n, TRUE, c(6, 5, 4, 4, 3, 4))
target <- round(rnorm(n, -0.3, 0.2), 2)
d <- data.frame(patient = sprintf("P%03d", patient), eye = rep(c("OD", "OS"), c(300, 120)),
  group = ifelse(patient %% 3 == 0, "North", "South"), surgeon, sex = ifelse(patient %% 5 < 3, "F", "M"),
  age = 55 + patient %% 31, al, target, seq = round(4 * (target + shared + 0.7 * (surgeon == "S6"))) / 4,
  Barrett = error(0.1), Kane = error(0.08 * (al - 24)), Olsen = error(0.06 * (al - 24)^2))
d$age[c(5, 6)] <- NA
d$target[7] <- NA
formulas <- c("Barrett", "Kane", "Olsen")
write.csv(setNames(d, c(names(d)[1:9], paste(formulas, "PE"))), "clinic.csv", row.names = FALSE, quote = FALSE, na = "")

trend <- function(name, d, covariance, shares) {
  knots <- quantile(d$al, shares)
  basis <- function(x) ns(x, knots = knots[-c(1, length(knots))], Boundary.knots = range(knots))
  terms <- unclass(basis(d$al))[, ]
  patients <- length(unique(d$patient))
  undrawn <- floor(0.005 * nrow(d))
  x <- seq(sort(d$al)[1 + undrawn], rev(sort(d$al))[1 + undrawn], length.out = 121)
  tests <- sapply(formulas, function(f) {
    line <- lm(d[[f]] ~ d$al)
    slope <- coef(line)[[2]]
    se <- sqrt(covariance(line)[2, 2])
    curve <- lm(d[[f]] ~ terms)
    at <- cbind(1, basis(x))
    df <- patients - length(knots)
    margin <- qt(0.975, df) * sqrt(rowSums((at %*% covariance(curve)) * at))
    fitted <- at %*% coef(curve)
    put(c(name, "curve", f), t(cbind(x, fitted, fitted - margin, fitted + margin)[seq(1, 121, 10), ]))
    # The line with all but one of the spline's terms spans the spline.
    nested <- lm(d[[f]] ~ d$al + terms[, -1])
    bends <- coef(nested)[-(1:2)]
    wald <- bends %*% solve(covariance(nested)[-(1:2), -(1:2)], bends) / length(bends)
    c(slope, slope + c(-1, 1) * qt(0.975, patients - 2) * se, 2 * pt(-abs(slope / se), patients - 2),
      pf(wald, length(bends), df, lower.tail = FALSE))
  })
  tests <- rbind(tests, p.adjust(tests[4, ], "holm"), p.adjust(tests[5, ], "holm"))
  for (f in formulas) put(c(name, "tests", f), tests[, f])
}
four <- c(0.05, 0.35, 0.65, 0.95)
trend("right", d[d$eye == "OD", ], function(fit) vcovHC(fit, "HC3"), four)
trend("few", d[1:60, ], function(fit) vcovHC(fit, "HC3"), c(0.1, 0.5, 0.9))
trend("both", d, function(fit) vcovCL(fit, cluster = d$patient, type = "HC3"), four)

within <- function(x, limits) sapply(limits, function(limit) 100 * mean(abs(x) <= limit + 1e-9))
groups <- c(list(All = d), split(d, d$group))
for (g in names(groups)) {
  eyes <- groups[[g]]
  for (f in formulas) {
    x <- eyes[[f]]
    put(c("signed", g, f), boxplot.stats(x)$stats, length(boxplot.stats(x)$out))
    put(c("absolute", g, f), boxplot.stats(abs(x))$stats, length(boxplot.stats(abs(x))$out))
    put(c("shares", g, f), within(x, 1:4 / 4))
    zeroed <- x - mean(d[[f]])
    put(c("found", g, f), mean(x), sd(x), mean(abs(x)), mean(abs(zeroed)), within(zeroed, 0.5))
  }
  for (column in c("age", "al")) {
    x <- na.omit(eyes[[column]])
    put(c("cohort", g, column), length(x), mean(x), sd(x), quantile(x))
  }
  put(c("cohort", g, "counts"), length(unique(eyes$patient)), sum(eyes$sex == "F"), 100 * mean(eyes$sex == "F"))
}

audited <- d[d$eye == "OD" & !is.na(d$target), ]
miss <- audited$seq - audited$target
for (limit in c(0.5, 1)) {
  hits <- sum(abs(miss) <= limit + 1e-9)
  put(c("audit", limit), length(miss), within(miss, limit), 100 * prop.test(hits, length(miss), correct = FALSE)$conf.int)
}
for (s in sort(unique(surgeon))) {
  own <- miss[audited$surgeon == s]
  counts <- 0:length(own)
  below <- pbinom(counts, length(own), within(miss, 0.5) / 100)
  limits <- c(approx(below, counts, 0.001, ties = min)$y,
    min(length(own), approx(below, counts + 1, 0.999, ties = min)$y))
  put(c("funnel", s), length(own), within(own, 0.5), 100 * limits / length(own))
}
cases <- table(d$surgeon)
test <- cor.test(cases[cases > 30], tapply(d$Kane, d$surgeon, sd)[cases > 30])
put("caseload", sum(cases > 30), test$estimate, test$p.value)
