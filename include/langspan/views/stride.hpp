#pragma once

#include <string>

#include <langspan/views/view.hpp>

namespace langspan {

/// Every n-th symbol: one piece, whose part p has the symbols at the places p, p + n and so on.
class StrideView final : public View {
 public:
  explicit StrideView(std::size_t step) : step_(step) {}

  void cut(const Text& text, Pieces& out) const override {
    const WordView word = text;
    for (std::size_t at = 0; at < word.size(); ++at) {
      out.add(static_cast<Symbol>(word[at] * step_ + at % step_), at);
    }
    out.end_piece();
  }

  [[nodiscard]] std::size_t parts() const override { return step_; }
  [[nodiscard]] bool keeps_prefixes() const override { return true; }

  [[nodiscard]] std::string lead_in(const Alphabet& /*alphabet*/) const override {
    return "with the places counted in groups of " + std::to_string(step_) + ": ";
  }

  [[nodiscard]] Record record() const override {
    return Record::of_kind("stride").with("parts", Record::of_number(step_));
  }

 private:
  std::size_t step_;
};

}  // namespace langspan
