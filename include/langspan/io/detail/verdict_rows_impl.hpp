#pragma once

#include <algorithm>
#include <array>
#include <charconv>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include <langspan/io/detail/row_buffer.hpp>
#include <langspan/io/verdict_rows.hpp>

namespace langspan::io::detail {

/// Ten digits leave out the last bits, in which machines differ.
inline std::string score_text(double score) {
  std::array<char, 32> digits{};
  return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), score + 0.0,
                                       std::chars_format::general, 10)
                             .ptr};
}

LANGSPAN_INLINE std::string json_string(std::string_view text) {
  const bool plain = std::ranges::all_of(
      text, [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; });
  return plain
             ? std::string(1, '"').append(text).append(1, '"')
             : nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

LANGSPAN_INLINE std::string json_verdict(std::string_view verdict, double score,
                                         std::span<const Rejection> broken) {
  constexpr double largest = 1e308;  // JSON has no infinity
  std::string text = R"(, "verdict": )" + json_string(verdict);
  text += R"(, "score": )" + score_text(std::clamp(score, -largest, largest));
  text += R"(, "broken": [)";
  for (const Rejection& rule : broken) {
    text += &rule == broken.data() ? "{" : ", {";
    text += R"("id": )" + json_string(rule_id(rule));
    text += R"(, "text": )" + json_string(rule.rule);
    text += R"(, "position": )" + (rule.position ? std::to_string(*rule.position + 1) : "null");
    text += R"(, "detail": )" + json_string(rule.detail);
    text += rule.support > 0 ? R"(, "support": )" + std::to_string(rule.support) + '}' : "}";
  }
  return text + "]}\n";
}

/// Only for a text that `check` has rejected.
inline Rejection first_reason(const Language& language, const Text& text, Ending ending) {
  auto dead_end = ending == Ending::open ? language.dead_end(text) : std::nullopt;
  return dead_end ? std::move(*dead_end) : why_not(language, text);
}

inline void add_text_rows(const Language& language, const Chunk& chunk,
                          std::span<const std::uint8_t> accepted, Ending ending, RowBuffer& rows) {
  Interner<Symbol> rejected;
  std::vector<std::string> reasons;
  for (std::size_t i = 0; i < accepted.size(); ++i) {
    if (accepted[i] == 0) {
      rows.append("reject\t");
    } else if (ending == Ending::open) {
      rows.append("pending\t");
    } else {
      rows.append("accept\t");
    }
    rows.append_origin(i);
    if (accepted[i] == 0) {
      const std::size_t place = rejected.intern(chunk.strings[i]);
      if (place == reasons.size()) {
        reasons.push_back(
            first_reason(language, {chunk.strings[i], chunk.alphabet}, ending).message());
      }
      rows.append("\t");
      rows.append(reasons[place]);
    }
    rows.append("\n");
  }
}

inline void add_json_rows(const Language& language, const Chunk& chunk,
                          std::span<const std::uint8_t> accepted, Ending ending, RowBuffer& rows) {
  const langspan::detail::DistinctWords distinct(chunk.strings);
  const std::vector<double> found = distinct.scores(language, chunk.alphabet);
  const auto verdict_on = [&](std::size_t i, double score) {
    if (accepted[i] == 1) {
      return json_verdict(ending == Ending::open ? "pending" : "accept", score, {});
    }
    const Text text(chunk.strings[i], chunk.alphabet);
    return json_verdict("reject", score,
                        ending == Ending::open ? std::vector{first_reason(language, text, ending)}
                                               : language.violations(text));
  };
  std::vector<std::string> endings;
  for (std::size_t i = 0; i < accepted.size(); ++i) {
    const std::size_t place = distinct.places[i];
    if (place == endings.size()) {
      endings.push_back(verdict_on(i, found[place]));
    }
    rows.append(R"({"source": )");
    rows.append(json_string(chunk.origin(i)));
    rows.append(endings[place]);
  }
}

LANGSPAN_INLINE Totals write_verdict_rows(const Language& language, const Source& strings,
                                          const RowWriter& write, const VerdictOptions& options) {
  const auto visit = [&](const Chunk& chunk, std::span<const std::uint8_t> accepted,
                         const WaitForTurn& wait_for_turn) {
    RowBuffer rows(chunk);
    (options.json ? add_json_rows : add_text_rows)(language, chunk, accepted, options.ending, rows);
    wait_for_turn();
    write(rows.text());
  };
  return check(language, strings, visit, options.ending);
}

LANGSPAN_INLINE void write_score_rows(const Language& language, const Source& strings,
                                      const RowWriter& write) {
  strings.scan_as(language.alphabet(), [&](const Chunk& chunk, const WaitForTurn& wait_for_turn) {
    const langspan::detail::DistinctWords distinct(chunk.strings);
    std::vector<std::string> numbers;
    for (const double score : distinct.scores(language, chunk.alphabet)) {
      numbers.push_back(score_text(score) + '\t');
    }
    RowBuffer rows(chunk);
    for (std::size_t i = 0; i < distinct.places.size(); ++i) {
      rows.append(numbers[distinct.places[i]]);
      rows.append_origin(i);
      rows.append("\n");
    }
    wait_for_turn();
    write(rows.text());
  });
}

}  // namespace langspan::io::detail
