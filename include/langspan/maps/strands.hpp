#pragma once

#include <memory>
#include <string>

#include <langspan/core/corpus.hpp>
#include <langspan/maps/feature_map.hpp>

namespace langspan {

/// A map on DNA or RNA. Case is ignored and U is T. A string is cut at each N, other ambiguity code
/// or gap, so no feature holds or spans one, and the pieces' vectors are summed. Any other symbol
/// is an error.
class Strands {
 public:
  using Part = std::shared_ptr<const AnyFeatureMap::Part>;
  enum class Count : std::uint8_t { one, both };

  Strands(Part inner, Count count) : inner_(std::move(inner)), count_(count) {}

  /// A, C, G and T, as 0 to 3: the alphabet in which the inner map sees every string.
  static const Alphabet& bases();

  /// Appends the text's pieces and, for `Count::both`, their reverse complements.
  static void append_pieces(const Text& text, Count count, Corpus& pieces);

  void features(const Text& text, FeatureVector& out) const;

  [[nodiscard]] const Part& inner() const { return inner_; }
  [[nodiscard]] Count count() const { return count_; }

  /// Whether reversing two strings leaves the inner kernel's value as it was.
  [[nodiscard]] bool inner_is_reversible() const;

  [[nodiscard]] MapTraits traits() const {
    return {
        .classifies_symbols = true,
        .monotone = inner_->traits().monotone && (count_ == Count::one || inner_is_reversible())};
  }

  [[nodiscard]] std::string kernel_name() const {
    const std::string name = inner_->kernel_name();
    return name.empty() ? name
                        : (count_ == Count::both ? "both-strands(" : "one-strand(") + name + ')';
  }

  [[nodiscard]] std::string label(std::span<const std::string> names, std::uint32_t tag) const {
    return inner_->label(names, tag);
  }

 private:
  Part inner_;
  Count count_;
};

/// The map's vector of a string of DNA plus that of its reverse complement, so the two count alike.
AnyFeatureMap both_strands(const AnyFeatureMap& map);

/// The map on the strand that is given, with the same treatment of case and ambiguity codes.
AnyFeatureMap one_strand(const AnyFeatureMap& map);

}  // namespace langspan

#ifndef LANGSPAN_COMPILED
#include <langspan/maps/detail/strands_impl.hpp>
#endif
