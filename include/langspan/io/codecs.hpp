#pragma once

// Every kind of model that can be saved.

#include <algorithm>
#include <iterator>
#include <vector>

#include <langspan/io/codec.hpp>

namespace langspan::io {
namespace detail {

std::vector<Codec> hull_codecs();
std::vector<Codec> selection_codecs();
std::vector<Codec> grammar_codecs();

}  // namespace detail

/// A program may add codecs of its own before it saves or loads.
inline std::vector<Codec>& codecs() {
  static std::vector<Codec> all = [] {
    std::vector<Codec> built_in;
    for (const auto list :
         {detail::hull_codecs, detail::selection_codecs, detail::grammar_codecs}) {
      std::ranges::move(list(), std::back_inserter(built_in));
    }
    return built_in;
  }();
  return all;
}

}  // namespace langspan::io

#ifndef LANGSPAN_COMPILED
#include <langspan/io/codecs/grammar_codecs_impl.hpp>
#include <langspan/io/codecs/hull_codecs_impl.hpp>
#include <langspan/io/codecs/selection_codecs_impl.hpp>
#endif
