planted <- function(x, ...) {
  file <- tempfile(fileext = ".csv")
  on.exit(unlink(file))
  write.table(as.matrix(x), file, sep = ",", row.names = FALSE, col.names = FALSE)
  as.integer(system2("planted", c("solve", shQuote(file), ...), stdout = TRUE))
}

heights <- c(170, 152, 188, 161, 176, 158, 181, 165)
print(heights[planted(dist(heights), "--distance")])
