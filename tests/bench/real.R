# usage: real.R PLANTED. Shuffles public matrices whose order is known, and prints a row for each:
# planted's errors with no options, and the least of each error among R's seriation methods.
suppressMessages({
  library(seriation)
  library(qtl)
})
planted <- commandArgs(trailingOnly = TRUE)[1]
methods <- c("OLO_average", "OLO_ward", "TSP", "Spectral", "MDS_angle", "R2E", "QAP_2SUM", "ARSA")

from <- function(name, package) get(data(list = name, package = package, envir = environment()))
apart <- function(rows) list(values = as.matrix(dist(rows)), distances = TRUE)
alike <- function(values) list(values = values, distances = FALSE)
ring <- function(case) c(case, ring = TRUE)

markers <- function(name, chromosome) {
  genotypes <- pull.geno(from(name, "qtl"), chromosome)
  alike(suppressWarnings(cor(genotypes, use = "pairwise.complete.obs")))
}

chapters <- function(lines) {
  words <- strsplit(tolower(lines), "[^a-z]+")
  chapter <- rep(cumsum(grepl("^chapter [0-9]", lines, ignore.case = TRUE)), lengths(words))
  used <- unclass(table(chapter, unlist(words)))[-1, ] > 0
  alike(tcrossprod(used[, colSums(used) <= 5]))
}

cases <- list(
  "Rows of a volcano's heights" = apart(volcano),
  "Months, by 20 years' temperatures" = ring(apart(matrix(nottem, 12))),
  "Trading days, by four indices" = apart(log(EuStockMarkets[1:400, ])),
  "Occupational classes, by mobility" = alike(unclass(occupationalStatus + t(occupationalStatus))),
  "Finger lengths, by body heights" = alike(tcrossprod(unclass(crimtab)[rowSums(crimtab) > 0, ])),
  "Sonar frequency bands" = alike(cor(from("Sonar", "mlbench")[, 1:60])),
  "Mouse markers, chromosome 1" = markers("hyper", 1),
  "Arabidopsis markers, chromosome 1" = markers("multitrait", 1),
  "Chapters of a novel, by rare words" = chapters(janeaustenr::prideprejudice),
  "Months, by road casualties" = apart(scale(Seatbelts[, 1:7])),
  "Years, by a country's economy" = apart(scale(longley[, -6])),
  "Days, by the weights of chicks" =
    alike(cor(with(ChickWeight, tapply(weight, list(Chick, Time), c)), use = "complete.obs"))
)

# The percentage of pairs at most 3 apart that are parted, and the mean distance from the true place.
errors <- function(places, is_ring) {
  n <- length(places)
  gap <- function(a, b) if (is_ring) pmin(abs(a - b), n - abs(a - b)) else abs(a - b)
  lags <- outer(1:n, 1:n, gap)
  turns <- if (is_ring) 1:n else n
  shift <- function(way) min(sapply(turns, function(turn) mean(gap((way + turn - 1) %% n + 1, 1:n))))
  c(100 * mean(lags[places, places][lags > 0 & lags <= 3] > 3), min(shift(places), shift(rev(places))))
}

set.seed(1)
for (name in names(cases)) {
  case <- cases[[name]]
  place <- sample(nrow(case$values))
  values <- unname(case$values[place, place])
  diag(values) <- 0
  write.table(values, "real.tsv", sep = "\t", row.names = FALSE, col.names = FALSE)
  option <- if (case$distances) "--distance" else "--weights"
  own_time <- system.time(
    found <- system2(planted, c("solve real.tsv", option), stdout = TRUE, stderr = FALSE))
  ours <- errors(place[as.integer(found)], isTRUE(case$ring))
  values[is.na(values)] <- mean(values, na.rm = TRUE)
  far <- as.dist(if (case$distances) values else max(values) - values)
  r_time <- system.time(theirs <- sapply(methods, function(method) {
    errors(place[get_order(seriate(far, method))], isTRUE(case$ring))
  }))
  cat(sprintf("| %s | %d | %.1f | %.1f | %.2f | %.2f | %.2f | %.2f |\n", name, length(place), ours[1],
              min(theirs[1, ]), ours[2], min(theirs[2, ]), own_time[["elapsed"]], r_time[["elapsed"]]))
}
