#!/usr/bin/env Rscript
# Baseline for a workbook: readxl reads it, and nothing is computed.
cat(nrow(readxl::read_excel(commandArgs(TRUE)[1])), "\n")
