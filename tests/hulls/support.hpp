#pragma once

#include <algorithm>
#include <sstream>
#include <string>
#include <vector>

#include <langspan/core/check.hpp>
#include <langspan/io/models.hpp>

#include "support/catch.hpp"
#include "support/strings.hpp"

namespace langspan::testing::hulls {

using Lines = std::vector<std::string>;

inline std::string printed(const Language& language) {
  std::ostringstream out;
  out << language;
  return out.str();
}

inline std::string file_of(const Model& model) {
  return io::encode_model({.model = model}, io::codecs());
}

inline Model reloaded(const Model& model) {
  return io::decode_model(file_of(model), io::codecs()).model;
}

/// A '1' or a '0' for each probe, by the route that checks many strings at once.
inline std::string verdicts_on(const Language& language, const Lines& probes) {
  std::string found;
  check(language, probes,
        [&](const Chunk&, std::span<const std::uint8_t> accepted, const WaitForTurn& wait) {
          wait();
          for (const std::uint8_t verdict : accepted) {
            found += verdict == 0 ? '0' : '1';
          }
        });
  return found;
}

/// The same from a definition.
template <std::predicate<const std::string&> Accepts>
std::string verdicts_by(const Accepts& accepts, const Lines& probes) {
  std::string found;
  for (const std::string& probe : probes) {
    found += accepts(probe) ? '1' : '0';
  }
  return found;
}

/// The first probe on which the language's answers contradict each other, with the cause.
inline std::string contradiction(const Language& language, const Lines& probes) {
  const std::string verdicts = verdicts_on(language, probes);
  for (std::size_t i = 0; i < probes.size(); ++i) {
    const std::string& probe = probes[i];
    const auto reason = language.explain(probe);
    const auto reasons = language.explain_all(probe);
    const bool accepted = verdicts[i] == '1';
    if (language.accepts(probe) != accepted || reason.has_value() == accepted ||
        reasons.empty() != accepted) {
      return probe + ": the verdicts differ";
    }
    if (reason && (reason->rule.empty() || reason->message() != reasons.front().message())) {
      return probe + ": the first violation is not the reason";
    }
    for (std::size_t length = 0; accepted && length <= probe.size(); ++length) {
      if (language.explain_open(probe.substr(0, length))) {
        return probe + ": is accepted, but a prefix is a dead end";
      }
    }
  }
  return {};
}

}  // namespace langspan::testing::hulls
