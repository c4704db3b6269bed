// MLIR: the generic form by its parts, and any dialect's custom form as a run of elements.
//
// Every input has a parse without ERROR nodes. A part that is required is optional here, a bracket
// may end in `unclosed`, and what fits nowhere is `unexpected`. A mistake thus stays inside its
// operation, and whoever reads the tree can say what was expected. src/scanner.c decides where a
// custom operation ends and whether a brace opens a region.

const STRING_BODY = /"([^"\\\n]|\\[^\n])*/;
const SUFFIX = /[0-9]+|[A-Za-z_$.-][A-Za-z0-9_$.-]*/;
const IDENTIFIER = /[A-Za-z_][A-Za-z0-9_$.]*/;

const bracketed = ($, open, item, close) => seq(open, repeat(item), choice(close, $.unclosed));

module.exports = grammar({
  name: "inlens_mlir",

  extras: ($) => [/[ \t\r\n]/, $.comment],

  externals: ($) => [
    $._operation_end,
    $.unclosed,
    $._region_open,
    $._region_close,
    $._dictionary_open,
    $._attributes_open,
    $._scope_name,
    $.separator,
    // The scanner never produces the rest: that they are valid tells it where the parser is.
    $._in_tail,
    $._after_wraps,
    ")",
    "]",
    "}",
    $._in_recovery,
  ],

  rules: {
    source_file: ($) =>
      repeat(
        choice(
          $._block_item,
          $.alias_definition,
          $.file_metadata,
          $.separator,
          alias($._stray_at_top, $.unexpected),
        ),
      ),

    alias_definition: ($) =>
      seq(
        field("name", choice($.attribute_name, $.type_name)),
        repeat(choice($._term, $.dictionary, ",", ":", ">")),
        $._operation_end,
      ),

    region: ($) =>
      bracketed(
        $,
        alias($._region_open, "{"),
        choice($._block_item, alias($._stray_in_region, $.unexpected)),
        alias($._region_close, "}"),
      ),

    _block_item: ($) => choice($.operation, $.block_label),

    block_label: ($) =>
      prec.right(
        seq(field("name", $.block_name), optional(field("arguments", $.parentheses)), optional(":")),
      ),

    operation: ($) =>
      prec.right(choice($._form, seq($.results, optional(seq("=", optional($._form)))))),

    results: ($) => prec.right(seq($._result, repeat(seq(",", $._result)), optional(","))),
    _result: ($) => prec.right(seq($.value, optional(seq(":", optional($.number))))),
    _form: ($) => choice($.generic_operation, $.custom_operation),

    generic_operation: ($) =>
      prec.right(
        seq(
          field("name", alias($.string, $.operation_name)),
          optional(
            seq(
              field("operands", $.parentheses),
              optional(field("successors", $.brackets)),
              optional(field("properties", $.angles)),
              optional(field("regions", alias($._regions, $.parentheses))),
              optional(field("attributes", alias($._attributes, $.dictionary))),
              optional(seq(":", optional(field("type", $.function_type)))),
              optional($.location),
            ),
          ),
        ),
      ),

    _regions: ($) => bracketed($, "(", choice($.region, $._term, ",", ":", ">"), ")"),

    function_type: ($) =>
      prec.right(
        seq(
          field("inputs", $.parentheses),
          optional(seq("->", optional(field("results", choice($.parentheses, $._type))))),
        ),
      ),

    // Past its first colon or region an operation may be over, and another start on the same line.
    custom_operation: ($) =>
      seq(
        field("name", alias(choice($.word, $._scope_name), $.operation_name)),
        repeat($._custom_element),
        optional(
          seq(choice(":", $.region), repeat(choice($._custom_element, ":", $.region, $._in_tail))),
        ),
        $._operation_end,
      ),

    _custom_element: ($) =>
      choice(
        $._term,
        $.dictionary,
        $.wrapped_operation,
        prec.right(seq("attributes", optional(alias($._attributes, $.dictionary)))),
        alias($._stray_closer, $.unexpected),
        ",",
        ">",
      ),

    wrapped_operation: ($) =>
      prec.right(seq("wraps", optional(choice($.generic_operation, $._after_wraps)))),

    parentheses: ($) => bracketed($, "(", $._element, ")"),
    brackets: ($) => bracketed($, "[", $._element, "]"),
    angles: ($) => bracketed($, "<", choice($._term, $.dictionary, ",", ":"), ">"),

    dictionary: ($) => seq(alias($._dictionary_open, "{"), $._entries),
    _attributes: ($) => seq(alias($._attributes_open, "{"), $._entries),
    _entries: ($) =>
      seq(optional($.entry), repeat(seq(",", optional($.entry))), choice("}", $.unclosed)),
    entry: ($) => repeat1(choice($._term, $.dictionary, $.region, ":", ">")),

    _element: ($) => choice($._term, $.dictionary, $.region, ",", ":", ">"),

    _term: ($) =>
      choice(
        $.value,
        $.block_name,
        $.word,
        $.string,
        $._type,
        $.attribute,
        $.location,
        $._plain_term,
      ),

    // The terms that cannot begin an operation, a label or an alias.
    _plain_term: ($) =>
      choice(
        $.symbol,
        $.number,
        $.elements,
        $.parentheses,
        $.brackets,
        $.angles,
        $.unclosed_string,
        $.invalid_character,
        ...["=", "->", "::", "<=", "+", "-", "*", "?", "|", "/", "..."],
      ),

    _stray_closer: (_) => choice(")", "]"),
    _stray: ($) => choice($._plain_term, $._stray_closer, $.dictionary, $.region, ",", ":", ">"),
    _stray_at_top: ($) => choice($._stray, "}"),
    _stray_in_region: ($) => choice($._stray, $.attribute_name, $.type_name),

    _type: ($) => choice($.builtin_type, $.shaped_type, $.dialect_type),
    shaped_type: ($) => prec.right(seq(alias($._shape_name, $.builtin_type), optional($.angles))),
    dialect_type: ($) => prec.right(seq($.type_name, optional($.angles))),
    attribute: ($) => prec.right(seq($.attribute_name, optional($.angles))),
    location: ($) => prec.right(seq("loc", optional($.parentheses))),

    // One token takes the commonest shaped types, which halves the tree of a typical file.
    builtin_type: (_) =>
      token(
        choice(
          /[su]?i[0-9]+|f(16|32|64|80|128)|bf16|tf32|f[468]E[0-9]M[0-9][A-Z0-9]*|index|none/,
          /(tensor|memref|vector)<[A-Za-z0-9?*]+>/,
        ),
      ),
    _shape_name: (_) => /tensor|memref|vector|complex|tuple/,

    // A dense or sparse literal is one token however large it is. So is the file's metadata.
    elements: (_) =>
      token(
        seq(
          choice("dense<", "sparse<"),
          repeat(choice(/[^<>"{}%:\/]/, seq(STRING_BODY, '"'), /\/\/[^\n]*\n/)),
          ">",
        ),
      ),
    file_metadata: (_) => token(seq("{-#", repeat(choice(/[^#"]/, seq(STRING_BODY, '"'))), "#-}")),

    value: (_) => token(seq("%", SUFFIX, optional(/#[0-9]+/))),
    block_name: (_) => token(seq("^", SUFFIX)),
    attribute_name: (_) => token(seq("#", SUFFIX)),
    type_name: (_) => token(seq("!", SUFFIX)),
    symbol: (_) => token(seq("@", choice(/[A-Za-z0-9_$.]+/, seq(STRING_BODY, '"')))),
    word: (_) => IDENTIFIER,
    number: (_) => /0x[0-9A-Fa-f]+|[0-9]+(\.[0-9]*([eE][-+]?[0-9]+)?)?/,
    string: (_) => token(seq(STRING_BODY, '"')),
    unclosed_string: (_) => STRING_BODY,
    comment: (_) => /\/\/[^\r\n]*/,
    invalid_character: (_) => token(prec(-1, /[^ \t\r\n]/)),
  },
});
