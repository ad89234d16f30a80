#pragma once

#include <concepts>

#include <langspan/baselines/hmm.hpp>
#include <langspan/baselines/pcfg.hpp>
#include <langspan/io/codecs/grammar.hpp>
#include <langspan/io/codecs/reals.hpp>

namespace langspan::io {

template <std::derived_from<StochasticLanguage> Baseline>
struct BaselineCodec {
  using Kind = Baseline;
  static constexpr std::string_view kind = std::same_as<Baseline, Hmm> ? "hmm" : "pcfg";

  static Json save(const Kind& model) {
    return {{"distributions", model.distributions()}, {"threshold", model.threshold()}};
  }

  static Kind load(const Field& saved, Alphabet alphabet) {
    Distributions table;
    for (const Field& row : saved["distributions"].items()) {
      table.push_back(load_reals(row));
    }
    return {std::move(alphabet), std::move(table), saved["threshold"].real()};
  }

  static Json describe(const Kind& model) { return save(model); }
};

/// Its exports have the rules, but not the threshold.
struct PcfgCodec : BaselineCodec<Pcfg> {
  static constexpr auto formats = CfgCodec::formats;

  static void show(const Pcfg& model, std::string_view format, std::ostream& out) {
    CfgCodec::show(model.grammar(), format, out);
  }
};

}  // namespace langspan::io
