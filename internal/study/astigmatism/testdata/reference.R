#!/usr/bin/env Rscript
# Writes clinic.csv, which is synthetic, and reference.txt: what R makes of it. Run it in this folder. Needs sandwich.
library(sandwich)
set.seed(2022)
patient <- sort(c(1:30, sample(30, 18)))
n <- length(patient)
axis <- function() sample(180, n, replace = TRUE)
eyes <- data.frame(
  patient, eye = ifelse(duplicated(patient), "OS", "OD"), surgeon = c("S1", "S2")[patient %% 2 + 1],
  K1 = round(runif(n, 42, 43), 2), K2 = round(runif(n, 44, 46), 2), steep_axis = axis(),
  postop_K1 = round(runif(n, 42, 43), 2), postop_K2 = round(runif(n, 44, 46), 2), postop_steep_axis = axis(),
  preop_sphere = sample(-24:12, n, TRUE) / 4, preop_cyl = -sample(4:12, n, TRUE) / 4, preop_axis = axis(),
  sphere = sample(-4:4, n, TRUE) / 4, cyl = -sample(0:4, n, TRUE) / 4, axis = axis(),
  target_cyl = -0.2, target_axis = axis(),
  A_predicted_cyl = -round(runif(n, 0, 0.5), 2), A_predicted_axis = axis(),
  B_predicted_cyl = -round(runif(n, 0, 0.9), 2), B_predicted_axis = axis(), source = "synthetic")
write.csv(eyes, "clinic.csv", row.names = FALSE, quote = FALSE)

sink("reference.txt")
put <- function(name, x) cat(name, sprintf("%.15g", as.numeric(x)), "\n")
attach(eyes, warn.conflicts = FALSE)
axis <- eyes$axis
polar <- function(size, degrees) size * exp(2i * degrees * pi / 180)
a <- polar(cyl, axis) - polar(A_predicted_cyl, A_predicted_axis)
b <- polar(cyl, axis) - polar(B_predicted_cyl, B_predicted_axis)

# The clustered covariance of a mean vector, from each patient's CR2 residuals.
covariance <- function(z, patient) {
  sums <- rowsum(scale(cbind(Re(z), Im(z)), scale = FALSE), patient)
  crossprod(sums / sqrt(length(z) * (length(z) - as.vector(table(patient)))))
}
stopifnot(all.equal(covariance(a, patient)[1, 1], vcovCL(lm(Re(a) ~ 1), patient, type = "HC2")[1, 1]))
hotelling <- function(m, v, df) pf(mahalanobis(c(Re(m), Im(m)), c(0, 0), v) * (df - 1) / (2 * df), 2, df - 1, lower.tail = FALSE)
put("centroid/A", hotelling(mean(a), covariance(a, patient), 29))
put("pair/mean", hotelling(mean(a - b), covariance(a - b, patient), 29))
fit <- lm(I(Mod(a - mean(a))^2 - Mod(b - mean(b))^2) ~ 1)
put("pair/sd", 2 * pt(-abs(coef(fit)) / sqrt(vcovCL(fit, patient, type = "HC2")), 29))
limits <- coef(fit) + c(-1, 1) * qt(0.975, 29) * sqrt(vcovCL(fit, patient, type = "HC2")[1, 1])
put("margin/sd", max(abs(limits)) * n / (n - 1) / (sqrt(var(Re(a)) + var(Im(a))) + sqrt(var(Re(b)) + var(Im(b)))))
first <- surgeon == "S1"
v1 <- covariance(a[first], patient[first])
v2 <- covariance(a[!first], patient[!first])
put("groups/mean", hotelling(mean(a[first]) - mean(a[!first]), v1 + v2, min(14 * diag(v1 + v2)^2 / diag(v1^2 + v2^2))))

at_cornea <- function(sphere, cyl, axis) polar((sphere + cyl) / (1 - 0.012 * (sphere + cyl)) - sphere / (1 - 0.012 * sphere), axis)
after <- at_cornea(sphere, cyl, axis)
target <- at_cornea(-target_cyl / 2, target_cyl, target_axis)
cornea <- polar(K2 - K1, steep_axis)
for (start in c("cornea", "refraction")) {
  before <- if (start == "cornea") cornea else at_cornea(preop_sphere, preop_cyl, preop_axis)
  ratio <- (after - before) / (target - before)
  put(paste0("alpins/", start), c(mean(Mod(target - before)), mean(Mod(after - before)), mean(Mod(target - after)),
    exp(mean(log(Mod(ratio)))), mean(Arg(ratio)) * 90 / pi, mean(abs(Arg(ratio))) * 90 / pi))
}
induced <- polar(postop_K2 - postop_K1, postop_steep_axis) - cornea
put("induced/S1", c(Re(mean(induced[first])), Im(mean(induced[first]))))
mirrored <- mean(ifelse(eye == "OS", Conj(induced), induced)[first])
put("mirrored/S1", c(Re(mirrored), Im(mirrored)))
put("orientation", table(cut(abs(steep_axis - 90), c(-1, 30, 59.5, 90))))
