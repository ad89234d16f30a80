#pragma once

// Intersections and unions of any models, whatever their kinds and alphabets.

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include <langspan/core/config.hpp>
#include <langspan/core/language.hpp>

namespace langspan {

namespace detail {
struct CombinedParts;
}  // namespace detail

/// What `Intersection` and `Union` share. The alphabet has the symbols of all the parts, which are
/// matched by name. It is immutable and cheap to copy.
class Combination : public Language {
 public:
  [[nodiscard]] std::vector<Model> parts() const;

  [[nodiscard]] LANGSPAN_INLINE const Alphabet& alphabet() const override;
  LANGSPAN_INLINE void print(std::ostream& out) const override;
  [[nodiscard]] LANGSPAN_INLINE std::size_t examples_held() const override;

  [[nodiscard]] LANGSPAN_INLINE bool contains(WordView word) const override;
  LANGSPAN_INLINE void contains_each(const Corpus& words,
                                     std::span<std::uint8_t> accepted) const override;
  [[nodiscard]] LANGSPAN_INLINE Rejection why_not(WordView word) const override;

  [[nodiscard]] LANGSPAN_INLINE std::optional<Rejection> against_unseen(
      const Text& text) const override;
  [[nodiscard]] LANGSPAN_INLINE std::vector<Rejection> violations(const Text& text) const override;
  [[nodiscard]] LANGSPAN_INLINE std::optional<Rejection> dead_end(
      const Text& prefix) const override;
  [[nodiscard]] LANGSPAN_INLINE double strangeness(const Text& text) const override;
  [[nodiscard]] LANGSPAN_INLINE std::unique_ptr<Monitor> monitor() const override;

 protected:
  Combination(bool needs_all, std::span<const Model> parts, Alphabet first_symbols);

 private:
  std::shared_ptr<const detail::CombinedParts> parts_;
};

/// The strings that every part accepts. A string's violations are those of all the parts, and its
/// score is the sum of their scores.
class Intersection final : public Combination {
 public:
  /// The alphabet starts with `first_symbols`. A part that is an intersection gives its own parts.
  explicit Intersection(std::span<const Model> parts, Alphabet first_symbols = Alphabet())
      : Combination(true, parts, std::move(first_symbols)) {}
};

/// The strings that some part accepts. A string's violations are those of the part that comes
/// nearest to accepting it, and its score is the least of the parts' scores.
class Union final : public Combination {
 public:
  /// The alphabet starts with `first_symbols`. A part that is a union gives its own parts.
  explicit Union(std::span<const Model> parts, Alphabet first_symbols = Alphabet())
      : Combination(false, parts, std::move(first_symbols)) {}
};

/// Both must read characters, or both words.
Intersection intersect(const Model& first, const Model& second);

/// Exactly the strings of either model, whereas `join` generalises from the examples of both.
Union unite(const Model& first, const Model& second);

}  // namespace langspan

#ifndef LANGSPAN_COMPILED
#include <langspan/combination/detail/combination_impl.hpp>
#endif
