#pragma once

// `InputSettings` in a model file, and in a merge.

#include <string>
#include <vector>

#include <langspan/io/field.hpp>
#include <langspan/io/logs/raw_log.hpp>
#include <langspan/io/options.hpp>

namespace langspan::io::detail {

inline Json save_columns(const Columns& columns) {
  Json saved{{"case", columns.case_id}, {"event", columns.event}, {"time", columns.time}};
  if (!columns.more_time.empty()) {
    saved["more_time"] = columns.more_time;
  }
  return saved;
}

inline Json save_settings(const InputSettings& input) {
  Json saved{{"tokens", token_names[static_cast<std::size_t>(input.tokens)]},
             {"trim", input.trim},
             {"keep_empty", input.keep_empty}};
  if (input.columns) {
    saved["columns"] = save_columns(*input.columns);
  }
  if (input.attributes) {
    saved["attributes"] = save_columns(*input.attributes);
  }
  if (input.date_order) {
    saved["date_order"] = date_order_names[static_cast<std::size_t>(*input.date_order)];
  }
  if (!input.time_format.empty()) {
    saved["time_format"] = input.time_format;
  }
  if (input.lifecycle) {
    saved["lifecycle"] = true;
  }
  if (!input.transition.empty()) {
    saved["transition"] = input.transition;
  }
  if (input.format) {
    saved["format"] = format_names[static_cast<std::size_t>(*input.format)];
  }
  if (input.whole_words) {
    saved["whole_words"] = true;
  }
  if (input.log) {
    saved["log"] = {{"case_pattern", input.log->case_pattern},
                    {"window", input.log->window},
                    {"templates", input.log->templates},
                    {"stamped", input.log->stamped}};
  }
  return saved;
}

inline std::vector<std::string> load_texts(const Field& saved) {
  std::vector<std::string> texts;
  for (const Field& item : saved.items()) {
    texts.push_back(item.text());
  }
  return texts;
}

inline Columns load_columns(const Field& saved) {
  return {.case_id = saved["case"].text(),
          .event = saved["event"].text(),
          .time = saved["time"].text(),
          .more_time =
              saved.has("more_time") ? load_texts(saved["more_time"]) : std::vector<std::string>{}};
}

inline InputSettings load_settings(const Field& saved) {
  InputSettings input{.tokens = choose<Tokens>("tokens", saved["tokens"].text(), token_names),
                      .trim = saved["trim"].flag(),
                      .keep_empty = saved["keep_empty"].flag(),
                      .lifecycle = saved.has("lifecycle") && saved["lifecycle"].flag(),
                      .transition = saved.has("transition") ? saved["transition"].text() : "",
                      .time_format = saved.has("time_format") ? saved["time_format"].text() : ""};
  if (saved.has("columns")) {
    input.columns = load_columns(saved["columns"]);
  }
  if (saved.has("attributes")) {
    input.attributes = load_columns(saved["attributes"]);
  }
  if (saved.has("date_order")) {
    input.date_order =
        choose<DateOrder>("date_order", saved["date_order"].text(), date_order_names);
  }
  if (saved.has("format")) {
    input.format = choose<Format>("format", saved["format"].text(), format_names);
  }
  input.whole_words = saved.has("whole_words") && saved["whole_words"].flag();
  if (saved.has("log")) {
    const Field log = saved["log"];
    log.require(log["window"].real() >= 0, "has a negative window");
    input.log = {.case_pattern = log["case_pattern"].text(),
                 .window = log["window"].real(),
                 .templates = load_texts(log["templates"]),
                 .stamped = log["stamped"].flag()};
  }
  return input;
}

/// Throws if the two made symbols in different ways. Where both have a setting, the first stands.
inline InputSettings merged_settings(InputSettings first, const InputSettings& second) {
  const auto require = [](bool alike, const char* difference) {
    if (!alike) {
      throw InputError(difference);
    }
  };
  require(first.tokens == second.tokens,
          "one model reads words and the other characters; learn both with one --tokens");
  require(first.keep_empty == second.keep_empty,
          "only one of the models was learned with --keep-empty");
  require(first.lifecycle == second.lifecycle,
          "only one of the models has XES lifecycle transitions in its event names");
  require(first.transition == second.transition || first.transition.empty() ||
              second.transition.empty(),
          "the models' events have different XES lifecycle transitions");
  require((first.format == Format::file) == (second.format == Format::file),
          "only one of the models takes each file as one string");
  require(first.log.has_value() == second.log.has_value(),
          "only one of the models was learned from raw logs");
  if (first.log && second.log) {
    merge_log_settings(*first.log, *second.log);
  }
  const auto fill = [](auto& own, const auto& other) {
    if (own == std::remove_cvref_t<decltype(own)>{}) {
      own = other;
    }
  };
  first.trim = first.trim && second.trim;
  fill(first.whole_words, second.whole_words);
  fill(first.columns, second.columns);
  fill(first.attributes, second.attributes);
  fill(first.date_order, second.date_order);
  fill(first.time_format, second.time_format);
  fill(first.transition, second.transition);
  fill(first.format, second.format);
  return first;
}

}  // namespace langspan::io::detail
