#pragma once

#include <optional>
#include <ostream>
#include <string>

#include <langspan/baselines/pcfg.hpp>
#include <langspan/grammar/notation/export.hpp>
#include <langspan/grammar/types/grammar.hpp>
#include <langspan/io/saved_model.hpp>

namespace langspan::io {

/// Reads a grammar in the notation that `print` writes, by the same rules on encoding, line endings
/// and accents as the strings that it will judge.
SavedModel read_grammar(const std::string& path, std::optional<Tokens> tokens = {});

/// Writes a grammar for Lark that reads lines as the saved model does. Returns false, and writes
/// nothing, if the model holds no grammar of strings.
bool write_lark(std::ostream& out, const SavedModel& saved);

}  // namespace langspan::io

#ifndef LANGSPAN_COMPILED
#include <langspan/io/detail/grammar_file_impl.hpp>
#endif
