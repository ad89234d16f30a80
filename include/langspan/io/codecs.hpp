#pragma once

// Every kind of model that can be saved.

#include <algorithm>
#include <iterator>
#include <vector>

#include <langspan/io/model_format.hpp>

namespace langspan::io {
namespace detail {

std::vector<Codec> hull_codecs();
std::vector<Codec> combination_codecs();
std::vector<Codec> selection_codecs();
std::vector<Codec> grammar_codecs();

}  // namespace detail

/// A program may add codecs of its own before it saves or loads.
inline std::vector<Codec>& codecs() {
  static std::vector<Codec> all = [] {
    std::vector<Codec> built_in;
    for (const auto list : {detail::hull_codecs, detail::combination_codecs,
                            detail::selection_codecs, detail::grammar_codecs}) {
      std::ranges::move(list(), std::back_inserter(built_in));
    }
    return built_in;
  }();
  return all;
}

/// For the codec of a model that holds others: one of them, with its kind and alphabet.
inline Json save_nested(const Model& model) { return detail::save_nested(model, codecs()); }
inline Model load_nested(const Field& saved) { return detail::load_nested(saved, codecs()); }
/// With another alphabet than the one that was saved.
inline Model load_nested(const Field& saved, Alphabet alphabet) {
  return detail::codec_named(saved["kind"].text(), codecs())
      .load(saved["model"], std::move(alphabet));
}

}  // namespace langspan::io

#ifndef LANGSPAN_COMPILED
#include <langspan/io/codecs/combination_codecs_impl.hpp>
#include <langspan/io/codecs/grammar_codecs_impl.hpp>
#include <langspan/io/codecs/hull_codecs_impl.hpp>
#include <langspan/io/codecs/selection_codecs_impl.hpp>
#endif
