#pragma once

#include <string_view>

namespace langspan::report {

inline constexpr std::string_view style_sheet = R"css(
:root { color-scheme: light dark; --page: #f6f7f9; --card: #fff; --ink: #1c2330; --soft: #5d6778;
  --line: #dde1e8; --yes: #1f6fb2; --no: #c8431b; --mark: #ffd9c2; }
@media (prefers-color-scheme: dark) { :root { --page: #14171d; --card: #1d222b; --ink: #e4e8ef;
  --soft: #9aa4b5; --line: #343c4a; --yes: #6db3f2; --no: #ff9166; --mark: #6b3318; } }
body { margin: 0 auto; padding: 20px; max-width: 1120px; background: var(--page); color: var(--ink);
  font: 15px/1.45 system-ui, sans-serif; overflow-wrap: anywhere; }
h1 { margin: 0; font-size: 24px; }
h2 { margin: 0 0 6px; font-size: 17px; }
p { margin: 4px 0 10px; color: var(--soft); white-space: pre-line; }
section { background: var(--card); border: 1px solid var(--line); border-radius: 8px;
  padding: 16px 18px; margin-top: 14px; min-width: 0; }
.pair { display: flex; flex-wrap: wrap; column-gap: 14px; }
.pair section { flex: 1 1 330px; }
.pair svg { width: 100%; max-height: 340px; }
pre, code, .leaf { font: 13.5px/1.55 ui-monospace, "DejaVu Sans Mono", monospace; }
.long { max-height: 520px; overflow: auto; }
pre { margin: 0; columns: 30em; white-space: pre-wrap; }
code { white-space: pre-wrap; }
details { border-top: 1px solid var(--line); padding: 7px 0; }
summary { cursor: pointer; }
summary b { display: inline-block; min-width: 60px; text-align: right; }
.bar { display: inline-block; width: 90px; height: 9px; margin: 0 10px; background: var(--line); }
.bar i { display: block; height: 100%; min-width: 2px; background: var(--no); }
details div { margin: 6px 0 0 28px; }
small { display: block; color: var(--soft); }
mark { background: var(--mark); color: inherit; border-radius: 3px; font-weight: 700; }
.event { display: inline-block; margin: 1px 0; border: 1px solid var(--line); border-radius: 3px; padding: 0 3px; }
.ranked { display: flex; gap: 12px; border-top: 1px solid var(--line); padding: 7px 0; }
.ranked > b { flex: none; width: 52px; text-align: right; }
.ranked > div { min-width: 0; }
table { border-collapse: collapse; width: 100%; }
th { text-align: left; color: var(--soft); font-weight: 400; }
td, th { padding: 3px 10px 3px 0; vertical-align: baseline; }
td { border-top: 1px solid var(--line); }
.number, .id, .id code { white-space: nowrap; width: 1%; }
.number { text-align: right; }
@media (max-width: 600px) { body { padding: 10px; } section { padding: 12px; }
  .bar, .id { display: none; } summary b { min-width: 0; margin-right: 8px; }
  details div { margin-left: 0; } }
.trees { display: flex; flex-wrap: wrap; align-items: end; gap: 16px 36px; overflow-x: auto; }
.top { align-items: start; }
.tree { flex: none; }
.fit { max-width: max(100%, 480px); height: auto; }
svg text { fill: var(--ink); text-anchor: middle; }
svg .label, svg .tick { fill: var(--soft); font-size: 12px; }
svg .end { text-anchor: end; }
svg .node { fill: var(--yes); font-weight: 600; stroke: var(--card); stroke-width: 6;
  paint-order: stroke; }
svg .start { text-anchor: start; }
svg .move { stroke: var(--card); stroke-width: 4; paint-order: stroke; }
.state { fill: var(--card); stroke: var(--yes); stroke-width: 1.5; }
.terminal { fill: var(--page); stroke: var(--soft); }
.head { fill: var(--soft); }
.axis { stroke: var(--soft); fill: none; }
.grid { stroke: var(--line); }
.curve { stroke: var(--yes); stroke-width: 2; fill: none; }
.yes { fill: var(--yes); color: var(--yes); fill-opacity: .6; }
.no { stroke: var(--no); color: var(--no); stroke-width: 1.6; stroke-opacity: .75; }
.bin { stroke: none; fill: currentColor; fill-opacity: .85; }
.step { fill: none; stroke: currentColor; stroke-opacity: .55; }
)css";

}  // namespace langspan::report
