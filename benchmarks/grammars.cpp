// Grammar parsers and learners beside their textbook forms.
// Usage: bench_grammars [recognise | learn-cfg | scale | learn-mcfg]...

#include <cmath>
#include <fmt/core.h>
#include <fstream>
#include <malloc.h>
#include <map>
#include <set>

#include <langspan/core/random.hpp>
#include <langspan/distributional/substitutable_mcfg.hpp>
#include <langspan/grammar/parsing/parser.hpp>
#include <langspan/grammar/sampling/sampler.hpp>

#include "support/literal_grammars.hpp"
#include "support/strings.hpp"
#include "timing.hpp"

namespace {

using namespace langspan;

double best_processor_seconds(int runs, const std::function<void()>& work) {
  return testing::best_seconds(runs, work, 0, testing::processor_seconds);
}

double status_megabytes(std::string_view key) {
  std::ifstream status("/proc/self/status");
  std::string word;
  double kilobytes = 0;
  while (status >> word && word != key) {
  }
  status >> kilobytes;
  return kilobytes / 1024;
}

/// How far the work raises resident memory (Linux).
double peak_megabytes(const std::function<void()>& work) {
  malloc_trim(0);
  std::ofstream("/proc/self/clear_refs") << "5";
  const double before = status_megabytes("VmRSS:");
  work();
  return status_megabytes("VmHWM:") - before;
}

void require(bool holds) {
  if (!holds) {
    throw Error("the two sides disagree");
  }
}

/// Cocke, Kasami and Younger, for a grammar whose rules have two terminals or nonterminals.
class TextbookCky {
 public:
  explicit TextbookCky(const Cfg& grammar) : form_(detail::useful_form(grammar.rules())) {}

  [[nodiscard]] bool accepts(WordView word) const {
    const std::size_t n = word.size();
    const std::size_t nodes = form_.nodes.size();
    std::vector<std::uint8_t> table((n + 1) * (n + 1) * nodes);
    const auto cell = [&](std::size_t i, std::size_t j) {
      return &table[(i * (n + 1) + j) * nodes];
    };
    std::vector<std::array<std::uint32_t, 3>> binary;
    for (std::size_t i = 0; i < n; ++i) {
      cell(i, i + 1)[word[i]] = 1;
    }
    for (const auto& [head, operands, pattern, rule] : form_.steps) {
      if (operands[1] != detail::BinaryForm::none) {
        binary.push_back({head, operands[0], operands[1]});
      }
      for (std::size_t i = 0; operands[1] == detail::BinaryForm::none && i < n; ++i) {
        cell(i, i + 1)[head] |= cell(i, i + 1)[operands[0]];
      }
    }
    for (std::size_t length = 2; length <= n; ++length) {
      for (std::size_t i = 0, j = length; j <= n; ++i, ++j) {
        for (std::size_t k = i + 1; k < j; ++k) {
          const std::uint8_t* left = cell(i, k);
          const std::uint8_t* right = cell(k, j);
          for (const auto& [a, b, c] : binary) {
            if (left[b] != 0 && right[c] != 0) {
              cell(i, j)[a] = 1;
            }
          }
        }
      }
    }
    return cell(0, n)[form_.start] != 0;
  }

 private:
  detail::BinaryForm form_;
};

/// Strings of the grammar within one symbol of that length.
Corpus strings_of_length(const Cfg& grammar, std::size_t length, std::size_t count) {
  const Sampler sampler(grammar.rules());
  Random random(length);
  Corpus strings;
  while (strings.size() < count) {
    if (const Word word = sampler(random, length); word.size() + 1 >= length) {
      strings.add(word);
    }
  }
  return strings;
}

std::string crossing(std::size_t m, std::size_t n) {
  return std::string(m, 'a') + 'e' + std::string(n, 'b') + 'f' + std::string(m, 'c') + 'g' +
         std::string(n, 'd');
}

Sample crossing_sample(std::size_t count, std::size_t longest) {
  Random random(1);
  Sample sample;
  while (sample.size() < count) {
    const std::size_t m = random.below(longest / 2);
    if (const std::string string = crossing(m, random.below(longest / 2));
        string.size() <= longest) {
      sample.add(string);
    }
  }
  return sample;
}

void recognise() {
  fmt::print("{:<44}{:>8}{:>12}{:>12}{:>8}\n", "grammar", "length", "ours µs", "CKY µs", "ratio");
  double fastest_cky = 1e30;
  for (const char* text : {"S -> S S | a S b | a b", "E -> E + E | E * E | ( E ) | x",
                           "S -> S S | a S b | b S a | a b | b a", "S -> S S | a"}) {
    const Cfg grammar(text);
    const TextbookCky cky(grammar);
    for (const std::size_t length : {100, 200}) {
      const Corpus strings = strings_of_length(grammar, length, 10);
      const auto each = [&](int runs, auto accepts) {
        return 1e5 * best_processor_seconds(
                         runs, [&] { require(std::ranges::all_of(strings, accepts)); });
      };
      const double ours = each(20, [&](WordView word) { return grammar.contains(word); });
      const double theirs = each(3, [&](WordView word) { return cky.accepts(word); });
      fastest_cky = length == 200 ? std::min(fastest_cky, theirs) : fastest_cky;
      fmt::print("{:<44}{:>8}{:>12.1f}{:>12.0f}{:>8.0f}\n", text, length, ours, theirs,
                 theirs / ours);
    }
  }
  const Mcfg learned = learn_mcfg({"efg", "aefcg", "ebfgd", "aebfcgd"});
  for (const bool member : {true, false}) {
    std::string string = crossing(49, 50);
    string.resize(string.size() - (member ? 0 : 1));
    const double ours =
        1e6 * best_processor_seconds(20, [&] { require(learned.accepts(string) == member); });
    fmt::print("{:<44}{:>8}{:>12.1f}{:>12.0f}{:>8.1f}\n",
               member ? "learned MCFG, member" : "learned MCFG, near miss", string.size(), ours,
               fastest_cky, fastest_cky / ours);
  }
}

std::string word_list(const std::string& head, std::size_t count) {
  std::string text;
  for (std::size_t i = 0; i < count; ++i) {
    text.append(head).append(" -> ").append(head).append(std::to_string(i)).append("\n");
  }
  return text;
}

/// Sentences of up to 20 words, with the lengths spread evenly.
std::map<std::string, Sample> corpora(std::size_t count) {
  std::map<std::string, Sample> all;
  const auto draw = [&](const std::string& name, const std::string& text) {
    all[name] = Cfg(text).generate(count, {.seed = 1, .longest = 20});
  };
  draw("formulas (substitutable)", "S -> ( S op S ) | [ S ] | if S then S else S end | x\n" +
                                       word_list("op", 3) + word_list("x", 5));
  for (const std::size_t size : {5, 50}) {
    draw("toy English, " + std::to_string(4 * size + 8) + " words",
         "S -> NP VP .\nNP -> det N | det N who VP | det N prep NP\nN -> adj N | noun\n"
         "VP -> verb NP | rest\n" +
             word_list("det", 3) + word_list("prep", 3) + word_list("adj", size) +
             word_list("noun", size) + word_list("verb", size) + word_list("rest", size));
  }
  Sample& zipf = all["random words, Zipf's law"] = Sample(Alphabet(Tokens::words), {});
  for (Random random(1); zipf.size() < count;) {
    std::vector<int> sentence(random.between(4, 20));
    std::ranges::generate(sentence, [&] { return std::pow(20'000.0, random.unit()); });
    zipf.add(sentence);
  }
  return all;
}

void learn_cfg() {
  fmt::print("{:<32}{:>9}{:>10}{:>15}{:>12}{:>8}\n", "10,000 sentences", "rules", "ours ms",
             "literal rules", "literal ms", "ratio");
  for (const auto& entry : corpora(10'000)) {
    std::size_t rules = 0;
    std::size_t literal_rules = 0;
    const double ours =
        best_processor_seconds(3, [&] { rules = learn_substitutable(entry.second).rule_count(); });
    const double theirs = best_processor_seconds(1, [&] {
      const testing::LiteralCfg literal(entry.second);
      literal_rules = literal.binary.size() + literal.pieces.units.size();
    });
    fmt::print("{:<32}{:>9}{:>10.0f}{:>15}{:>12.0f}{:>8.1f}\n", entry.first, rules, 1e3 * ours,
               literal_rules, 1e3 * theirs, theirs / ours);
  }
}

void scale() {
  fmt::print("{:<32}{:>9}{:>8}{:>8}{:>12}{:>12}\n", "100,000 against 10,000", "rules", "ms", "MB",
             "time ratio", "MB ratio");
  const auto small = corpora(10'000);
  for (const auto& [name, large] : corpora(100'000)) {
    std::size_t rules = 0;
    const auto measure = [&](const Sample& sample) {
      const auto work = [&] { rules = learn_substitutable(sample).rule_count(); };
      return std::array{peak_megabytes(work), best_processor_seconds(2, work)};
    };
    const auto base = measure(small.at(name));
    const auto [megabytes, seconds] = measure(large);
    fmt::print("{:<32}{:>9}{:>8.0f}{:>8.0f}{:>12.1f}{:>12.1f}\n", name, rules, 1e3 * seconds,
               megabytes, seconds / base[1], megabytes / base[0]);
  }
}

void learn_mcfg_beside_literal() {
  fmt::print("{:<24}{:>8}{:>8}{:>9}{:>10}{:>12}{:>8}\n", "sample", "strings", "length", "rules",
             "ours ms", "literal ms", "ratio");
  const auto row = [](std::string_view name, const Sample& sample, std::size_t longest) {
    std::size_t rules = 0;
    const double ours = best_processor_seconds(2, [&] { rules = learn_mcfg(sample).rule_count(); });
    fmt::print("{:<24}{:>8}{:>8}{:>9}{:>10.1f}", name, sample.size(), longest, rules, 1e3 * ours);
    if (longest < 20) {  // at 20 the literal grammar has billions of rules
      const double theirs = best_processor_seconds(1, [&] { testing::literal_mcfg(sample, 2, 2); });
      fmt::print("{:>12.0f}{:>8.0f}", 1e3 * theirs, theirs / ours);
    }
    fmt::print("\n");
  };
  for (const std::size_t longest : {11, 20}) {
    row("crossing", crossing_sample(100, longest), longest);
  }
  for (const auto& [count, longest] : {std::pair{100U, 10U}, {10U, 14U}, {100U, 20U}}) {
    Sample sample;
    for (Random random(1); sample.size() < count;) {
      sample.add(testing::random_string(random, "abcdefgh", random.between(longest / 2, longest)));
    }
    row("random over 8 letters", sample, longest);
  }
}

}  // namespace

int main(int count, char** words) try {
  set_thread_count(1);
  const std::set<std::string> chosen(words + 1, words + count);
  for (const auto& [name, run] : {std::pair{"recognise", &recognise},
                                  {"learn-cfg", &learn_cfg},
                                  {"scale", &scale},
                                  {"learn-mcfg", &learn_mcfg_beside_literal}}) {
    if (chosen.empty() || chosen.contains(name)) {
      run();
    }
  }
  return 0;
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
