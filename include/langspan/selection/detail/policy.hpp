#pragma once

// The constants that weigh false rejections against missed faults. A "share" is of the corrupted
// examples; a "worth" is such a share over the share of true examples that is put at risk.

#include <cstddef>
#include <cstdint>

namespace langspan::selection::policy {

/// A rule that holds by accident has a worth of a few, since some corrupted examples are members.
inline constexpr double least_worth = 4;
/// The same among only those that something catches. At this, real logs keep to the default budget.
inline constexpr double worth = 20;
/// A share that is always worth one example, however few there are.
inline constexpr double enough_gain = 0.01;

/// A small sample may spend so many examples, but at most one in so many. From 2,000 examples on,
/// the allowance shrinks until the user's rate takes over.
inline constexpr std::size_t small_sample_allowance = 6;
inline constexpr std::size_t examples_per_allowance = 25;
inline constexpr std::size_t allowance_fades_at = small_sample_allowance * 2000;

/// Single rules that negatives break are sought in proposals of up to so many times the budget.
inline constexpr std::size_t reach_for_negatives = 4;

/// An exception keeps a rule that is known to reject a member, so it must be worth far more. A
/// share of `exception_gain` always is.
inline constexpr double exception_worth = 70;
inline constexpr double exception_gain = 0.015;
/// With fewer examples, one that is alone of its kind is no oddity.
inline constexpr std::uint64_t examples_for_an_exception = 300;
inline constexpr std::uint64_t most_exceptions = 256;

/// Modes make a model several times longer, so they must catch this share more.
inline constexpr double mode_gain = 0.005;
/// From so many examples on, the rules that were chosen for them all stay beside the modes' own.
inline constexpr std::uint64_t examples_to_keep_choices = 1000;

}  // namespace langspan::selection::policy
