# usage: olo.R olo MATRIX ORDER. Prints the seconds spent in seriate() alone.
suppressMessages(library(seriation))
arguments <- commandArgs(trailingOnly = TRUE)
weights <- as.matrix(read.table(arguments[2], colClasses = "numeric"))
distances <- as.dist(max(weights) - weights)
seconds <- system.time(found <- seriate(distances, method = "OLO_ward"))[["elapsed"]]
writeLines(as.character(get_order(found)), arguments[3])
cat(seconds)
