#pragma once

// Signs that a sample comes from a language that is not substitutable. Examples alone can never
// prove it, so these are warnings.

#include <functional>
#include <string>
#include <vector>

#include <langspan/core/quote.hpp>

namespace langspan {

struct Collapse {
  /// What the grammar now allows.
  std::string sign;
  /// The examples that caused it.
  std::vector<std::string> examples;

  [[nodiscard]] std::string message() const {
    std::string text = "the grammar is probably too general: " + sign + ". The cause is in ";
    for (const std::string& example : examples) {
      text += (&example == examples.data() ? "" : ", ") + quote(example);
    }
    return text;
  }
};

using CollapseHandler = std::function<void(const Collapse&)>;

}  // namespace langspan
