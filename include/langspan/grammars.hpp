#pragma once

// Grammars of strings and trees, and their learners: a part of langspan.hpp.

#include <langspan/core/check.hpp>
#include <langspan/distributional/congruential.hpp>
#include <langspan/distributional/congruential_tree.hpp>
#include <langspan/distributional/context_deterministic.hpp>
#include <langspan/distributional/input_language.hpp>
#include <langspan/distributional/statistical.hpp>
#include <langspan/distributional/substitutable_mcfg.hpp>
#include <langspan/distributional/treebank.hpp>
#include <langspan/grammar/notation/lexed_export.hpp>
#include <langspan/grammar/reduction/prune.hpp>
#include <langspan/grammar/sampling/generate.hpp>
