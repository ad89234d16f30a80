#pragma once

// Files and saved models. Link the target langspan::io.

#include <langspan/io/derivation_rows.hpp>
#include <langspan/io/feature_table.hpp>
#include <langspan/io/files.hpp>
#include <langspan/io/grammar_file.hpp>
#include <langspan/io/logs/raw_log.hpp>
#include <langspan/io/logs/watch.hpp>
#include <langspan/io/matrix_output.hpp>
#include <langspan/io/models.hpp>
#include <langspan/io/oracles/cache.hpp>
#include <langspan/io/oracles/command.hpp>
#include <langspan/io/verdict_rows.hpp>
