#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <langspan/io/codec.hpp>
#include <langspan/io/codecs/constraints_version_1.hpp>
#include <langspan/io/codecs/features.hpp>
#include <langspan/io/codecs/record.hpp>
#include <langspan/selection/detail/model_parts.hpp>
#include <langspan/selection/detail/sample_text.hpp>
#include <langspan/selection/learn.hpp>

namespace langspan::io {

struct ConstraintModelCodec {
  using Kind = ConstraintModel;
  using Parts = selection::ModelParts;
  static constexpr std::string_view kind = "constraints";
  static constexpr std::array<std::string_view, 2> formats{"declare", "dot"};

  static Json save(const ConstraintModel& model) {
    const Parts& parts = model.parts();
    Json saved{{"rules", Json::array()},
               {"modes", parts.modes},
               {"exceptions", Json::array()},
               {"bigrams", Json::array()},
               {"dropped", parts.dropped},
               {"repeatable", parts.repeatable},
               {"false_reject", parts.false_reject},
               {"noise", parts.noise},
               {"report", save_report(parts.report)}};
    for (const auto& [constraint, support, id] : parts.rules) {
      const Record record = constraints::record_of(constraint);
      const std::string map = record.has("map") ? record["map"]["kind"].text() : "";
      if (map == "kernel" || map == "unnamed") {
        detail::loadable_name(map == "kernel" ? record["map"]["name"].text() : "");
      }
      Json& rule = saved["rules"].emplace_back(to_json(record));
      rule.update({{"id", id}, {"support", support}, {"mode", constraint.mode}});
    }
    for (const auto& [hash, length, head_hash, head_length] : parts.exceptions) {
      // As text, since other programs round large numbers when they rewrite JSON.
      saved["exceptions"].push_back({{"hash", std::to_string(hash)},
                                     {"length", length},
                                     {"head_hash", std::to_string(head_hash)},
                                     {"head_length", head_length}});
    }
    for (const selection::Bigrams& bigrams : parts.bigrams) {
      saved["bigrams"].push_back(save_bigrams(bigrams));
    }
    if (parts.classifier) {
      saved["classifier"] = save_map(*parts.classifier);
    }
    if (parts.examples) {
      // One text of numbers loads many times faster than nested lists.
      saved["sample"] = selection::sample_text(*parts.examples);
    }
    return saved;
  }

  static ConstraintModel load(const Field& saved, Alphabet alphabet) {
    Parts parts{.alphabet = std::move(alphabet),
                .false_reject = saved["false_reject"].real(),
                .noise = saved["noise"].real(),
                .report = load_report(saved["report"])};
    saved.require(parts.false_reject >= 0 && parts.false_reject <= 1 && parts.noise >= 0 &&
                      parts.noise <= 0.5,
                  "has a share that is out of range");
    if (saved.has("sample")) {
      parts.examples = selection::read_sample(saved["sample"].text(), parts.alphabet);
      saved.require(parts.examples->draws.size() > 0, "has a damaged sample");
    }
    if (saved.version() == 1) {
      load_version_1(saved, parts);
    } else {
      load_rules(saved, parts);
    }
    return ConstraintModel(std::move(parts));
  }

  static ConstraintModel merge(std::span<const ConstraintModel* const> models) {
    std::vector<ConstraintModel> shards;
    for (const ConstraintModel* model : models) {
      shards.push_back(*model);
    }
    return langspan::merge(shards);
  }

  static std::string merge_note(const ConstraintModel& merged) {
    if (merged.examples_held() > 0) {
      return "";
    }
    return "joined the rules: the model accepts all that a shard accepts. With --keep-examples "
           "on every shard, merge would learn from all the examples together, which finds the "
           "rules that no one shard shows, and gives a shorter list";
  }

  static Json describe(const ConstraintModel& model) {
    Json described = save_report(model.report());
    described["constraints"] = model.sentences();
    described["expected_false_reject"] = model.report().false_reject();
    described["false_reject_bound"] = model.report().false_reject_bound();
    described["dropped"] = model.parts().dropped;
    described["rules"] = Json::array();
    for (std::size_t i = 0; i < model.rules().size(); ++i) {
      const constraints::Constraint& constraint = model.parts().rules[i].constraint;
      const auto named = [&](Record record, std::size_t parts) {
        record.change_symbols([&](Symbol symbol) {
          const std::string name(model.alphabet().name(static_cast<Symbol>(symbol / parts)));
          return Record::of_text(parts == 1 ? name
                                            : name + '@' + std::to_string(symbol % parts + 1));
        });
        return to_json(record);
      };
      Json& rule = described["rules"].emplace_back(
          named(constraint.rule->record(), parts_of(constraint.view)));
      const RuleSummary& summary = model.rules()[i];
      rule.update({{"id", summary.id},
                   {"text", summary.text},
                   {"support", summary.support},
                   {"mode", summary.mode}});
      if (constraint.view) {
        rule["view"] = named(constraint.view->record(), 1);
      }
    }
    return described;
  }

  static void show(const ConstraintModel& model, std::string_view format, std::ostream& out) {
    format == "dot" ? write_dot(out, model) : write_declare(out, model);
  }

 private:
  static void load_rules(const Field& saved, Parts& parts) {
    constexpr std::size_t most_modes = 64;
    constraints::ConstraintReader reader(parts.alphabet.size());
    parts.modes = saved["modes"].whole(0, most_modes);
    parts.repeatable = saved["repeatable"].flag();
    for (const Field& rule : saved["rules"].items()) {
      parts.rules.push_back({reader.read(to_record(rule)), rule["support"].whole<std::uint64_t>(),
                             rule["id"].text()});
      parts.rules.back().constraint.mode = rule["mode"].whole(0, parts.modes);
    }
    if (saved.has("classifier")) {
      parts.classifier = load_map(saved["classifier"]);
    }
    const auto hash = [](const Field& text) {
      std::string_view digits = text.text();
      return selection::take_number(digits, UINT64_MAX);
    };
    for (const Field& entry : saved["exceptions"].items()) {
      parts.exceptions.push_back({hash(entry["hash"]), entry["length"].whole<std::uint64_t>(),
                                  hash(entry["head_hash"]),
                                  entry["head_length"].whole<std::uint64_t>()});
    }
    for (const Field& entry : saved["bigrams"].items()) {
      selection::Bigrams& bigrams = parts.bigrams.emplace_back(
          entry.has("view") ? reader.view_of(to_record(entry["view"])) : nullptr);
      entry.require(parts_of(bigrams.view()) == 1, "has a view with parts");
      for (std::string_view text = entry["counts"].text(); !text.empty();) {
        const auto first = static_cast<Symbol>(selection::take_number(text, parts.alphabet.size()));
        const auto second =
            static_cast<Symbol>(selection::take_number(text, parts.alphabet.size()));
        bigrams.add(first - 1, second - 1, selection::take_number(text, std::uint64_t{1} << 52U));
      }
    }
    for (const Field& id : saved["dropped"].items()) {
      parts.dropped.push_back(id.text());
    }
    std::ranges::sort(parts.dropped);
  }

  /// Its spare constraints served only to merge, which the examples and the rules now do.
  static void load_version_1(const Field& saved, Parts& parts) {
    if (!parts.examples) {
      saved.fail("lacks \"sample\"");
    }
    constraints::ConstraintReader reader(parts.alphabet.size());
    for (const Field& item : saved["constraints"].items()) {
      for (const Record& record : version_1::migrate(item, parts.alphabet.size())) {
        parts.rules.push_back({reader.read(record)});
      }
    }
    const selection::Draws& examples = parts.examples->draws;
    selection::count_support(parts, 0, examples);
    parts.bigrams.emplace_back().add(examples, parts.alphabet);
  }

  /// Each pair is two symbols, counted from 1 with 0 for an end of the string, and how often it
  /// came.
  static Json save_bigrams(const selection::Bigrams& bigrams) {
    std::vector<std::array<std::uint64_t, 3>> rows;
    rows.reserve(bigrams.size());
    for (std::size_t i = 0; i < bigrams.size(); ++i) {
      rows.push_back(
          {Symbol{bigrams.pair(i)[0] + 1}, Symbol{bigrams.pair(i)[1] + 1}, bigrams.count(i)});
    }
    // The order in which they came would spell out the first example.
    std::ranges::sort(rows);
    std::string counts;
    for (const auto& row : rows) {
      for (const std::uint64_t number : row) {
        selection::write_number(counts, number);
      }
    }
    Json saved{{"counts", counts}};
    if (bigrams.view()) {
      saved["view"] = to_json(bigrams.view()->record());
    }
    return saved;
  }

  static Json save_report(const LearnReport& report) {
    return {{"examples", report.examples},
            {"distinct", report.distinct},
            {"distinct_is_exact", report.distinct_is_exact},
            {"held_out", report.held_out},
            {"held_out_rejected", report.held_out_rejected},
            {"models_compared", report.models_compared},
            {"set_aside", report.set_aside},
            {"exceptions", report.exceptions},
            {"skipped", report.skipped}};
  }

  static LearnReport load_report(const Field& saved) {
    const auto held_out = saved["held_out"].whole<std::uint64_t>(0, std::uint64_t{1} << 40U);
    LearnReport report{
        .examples = saved["examples"].whole<std::uint64_t>(),
        .distinct = saved["distinct"].whole<std::uint64_t>(),
        .distinct_is_exact = saved["distinct_is_exact"].flag(),
        .held_out = held_out,
        .held_out_rejected = saved["held_out_rejected"].whole<std::uint64_t>(0, held_out),
        .set_aside = saved["set_aside"].whole<std::uint64_t>()};
    if (saved.version() > 1) {
      report.models_compared = saved["models_compared"].whole<std::uint64_t>(1, 64);
      report.exceptions = saved["exceptions"].whole<std::uint64_t>();
    }
    for (const Field& name : saved["skipped"].items()) {
      report.skipped.push_back(name.text());
    }
    return report;
  }
};

}  // namespace langspan::io
