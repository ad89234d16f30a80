#pragma once

#include <initializer_list>
#include <string_view>
#include <utility>

#include <langspan/core/config.hpp>
#include <langspan/core/source.hpp>

namespace langspan {

/// Strings held in memory with their alphabet, for learners that need them all at once.
class Sample final : public detail::MemorySource {
 public:
  Alphabet alphabet;
  Corpus strings;

  Sample() = default;
  Sample(Alphabet names, Corpus words) : alphabet(std::move(names)), strings(std::move(words)) {}
  Sample(std::initializer_list<std::string_view> examples) { load(as_source(examples)); }

  template <Examples Strings>
    requires(!std::same_as<std::remove_cvref_t<Strings>, Sample>)
  explicit Sample(Strings&& examples) {
    load(as_source(examples));
  }

  [[nodiscard]] std::size_t size() const { return strings.size(); }
  [[nodiscard]] Text operator[](std::size_t index) const { return {strings[index], alphabet}; }

  template <StringLike String>
  void add(String&& string) {
    strings.add(encode(string, alphabet));
  }

 private:
  void load(const Source& source);

  [[nodiscard]] Tokens tokens() const override { return alphabet.tokens(); }

  [[nodiscard]] LANGSPAN_INLINE Reader start() const override;
};

}  // namespace langspan

#ifndef LANGSPAN_COMPILED
#include <langspan/core/detail/sample_impl.hpp>
#endif
