/* The tokens of expressions and of PLUS. The layout stage has already cut out their text. */
%option reentrant bison-bridge noyywrap nodefault noinput nounput never-interactive 8bit
%option case-insensitive warn extra-type="Scan *"

%top{
#include "syntax/parser.h"
}

%{
#include "language/operators.h"
#include "syntax/stray_characters.h"
#include "syntax/words.h"

#define YY_DECL static int scan_token(YYSTYPE *yylval_param, yyscan_t yyscanner)

#define YY_USER_ACTION                                                                 \
    yyextra->token = text_head(text_from(yyextra->text, yyextra->position), yyleng); \
    yyextra->position += yyleng;

/* Keeps only the start of the match. */
#define KEEP(count)                           \
    do {                                      \
        int kept = (count);                   \
        yyextra->position -= yyleng - kept;   \
        yyextra->token.length = kept;         \
        yyless(kept);                         \
    } while (0)

#define READS(dialects) reads(yyextra->reader, dialects)
#define VALUE(kind, read) ((yylval->expr = read(yyextra->reader, yyextra->token)) ? kind : YYerror)
#define FAIL(...) (scan_fail(yyextra, text_span(yyextra->token), __VA_ARGS__), YYerror)
#define MEND(fix, ...) \
    (offer_text(yyextra->reader, yyextra->token, yyextra->token, fix), FAIL(__VA_ARGS__))

static int operator_token(Scan *scan, YYSTYPE *value, GpOperator found);
static int without_type(const Scan *scan);
static int word_token(Scan *scan, YYSTYPE *value);
static int quoted_token(Scan *scan, YYSTYPE *value);
static int stray_token(Scan *scan);
static bool is_logical(const Scan *scan);
%}

%s PLUS
%x COMMENT

NAME   [a-z][a-z0-9_]*
TAIL   [a-z0-9_]+
NUMBER ([0-9]+"."?[0-9]*|"."[0-9]+)(e[+-]?[0-9]+)?

%%

%{
    Scan *scan = yyextra;
    if (!scan->has_started) {
        scan->has_started = true;
        if (scan->goal != GOAL_PROCEDURE)
            return START_EXPRESSION;
        BEGIN(PLUS);
        return START_PROCEDURE;
    }
%}

[ \t\f\v\n]+        ;
<PLUS>"/*"          BEGIN(COMMENT);
<COMMENT>"*/"       BEGIN(PLUS);
<COMMENT>[^*]+|"*"  ;

<PLUS>{
"procedure"         return PROCEDURE;
"experiment"        return EXPERIMENT;
"begin"             return ++scan->sequences > NESTING_LIMIT ? TOO_DEEP : SEQUENCE;
"end"([ \t\n]*";")? scan->sequences--; return END;
"temporary"         return TEMPORARY;
"matrix"            return MATRIX;
"if"                return IF;
"then"              return THEN;
"else"              return ELSE;
"while"             return WHILE;
"do"                return DO;
"goto"              return GOTO;
"return"            return RETURN;
";"                 scan->brackets = 0; return SEMICOLON;
":"                 return ':';
}

{NUMBER}            return VALUE(NUMBER, read_number);
{NAME}("$"{TAIL})?  KEEP(without_type(scan)); return word_token(scan, yylval);
{NAME}("."{NAME})+[ \t]*"(" {
                        KEEP((int)strcspn(yytext, " \t("));
                        return FAIL(TEXT_FORMAT " is a call of GPSS Studio's to code outside the "
                                    "model, which gpssc cannot run; write it as a PROCEDURE",
                                    TEXT_ARGS(scan->token));
                    }
{NAME}"*"("$"|[a-z]+"$")?{TAIL} {
                        GpSna sna;
                        Text head = text_head(scan->token, text_find(scan->token, "*", ""));
                        if (!find_sna_class(head, scan->reader->dialect, &sna))
                            KEEP(head.length);
                        return word_token(scan, yylval);
                    }
"$"{NAME}           {
                        scan->token = text_from(scan->token, 1);
                        yylval->family = find_family(scan->token, 'P');
                        if (READS(GP_IBM) && scan->after_value && yylval->family)
                            return FAMILY;
                        return VALUE(DOLLAR_NAME, read_name);
                    }
"&"{NAME}           {
                        if (READS(GP_IN_H))
                            return VALUE(WORD, read_name);
                        KEEP(1);
                        return operator_token(scan, yylval, gp_operator_at(yytext));
                    }

\"([^"\n]|\"\")*\"  return VALUE(STRING, read_string);
\"([^"\n]|\"\")*    return FAIL("this string has no closing quote");
'([^'\n]|'')*'      {
                        /* Operators may stand in a row, as in 'AND''NOT'. */
                        if (scan->after_value || !READS(GP_IN_H))
                            KEEP((int)strcspn(yytext + 1, "'") + 2);
                        return quoted_token(scan, yylval);
                    }

"+"                 return is_logical(scan) ? OR : '+';
"*"                 return is_logical(scan) ? AND : '*';
"=="                return MEND("=", "write '=' to compare");
"&&"                return MEND("&", "write '&' for 'and'");
"||"                return READS(GP_IN_H) ? CATENATE : MEND("|", "write '|' for 'or'");
"~"                 return NOT;
[-=,]               return yytext[0];
[#/\\@^<>!&|][=>]?  {
                        GpOperator found = gp_operator_at(yytext);
                        KEEP(MAX((int)found.length, 1));
                        if (!found.length)
                            return stray_token(scan);
                        return operator_token(scan, yylval, found);
                    }
[(\[]               {
                        if (++scan->brackets > NESTING_LIMIT)
                            return TOO_DEEP;
                        if (scan->after_value && !scan->arithmetic_from)
                            scan->arithmetic_from = scan->brackets;
                        return yytext[0] == '(' ? OPEN : '[';
                    }
[)\]]               {
                        if (scan->brackets-- == scan->arithmetic_from)
                            scan->arithmetic_from = 0;
                        return yytext[0] == ')' ? CLOSE : CLOSE_SQUARE;
                    }

[\x80-\xff]{1,4}    {
                        KEEP(MIN(yyleng, character_length(yytext)));
                        if (!text_blank(scan->token, 0))
                            return stray_token(scan);
                    }
.                   return stray_token(scan);

<*><<EOF>>          scan->token = text_from(scan->text, scan->text.length); return YYEOF;

%%

static bool is_logical(const Scan *scan)
{
    return scan->goal == GOAL_CONDITION && scan->after_value && !scan->arithmetic_from;
}

/* The grammar has a token for each level. A sign with other uses is a token of its own. */
static int operator_token(Scan *scan, YYSTYPE *value, GpOperator found)
{
    static const int tokens[] = {
        [GP_LEVEL_OR] = OR,       [GP_LEVEL_AND] = AND,       [GP_LEVEL_EQUALITY] = EQUALITY,
        [GP_LEVEL_ORDER] = ORDER, [GP_LEVEL_REMAINDER] = '@', [GP_LEVEL_PRODUCT] = PRODUCT,
        [GP_LEVEL_POWER] = '^',
    };
    value->op = (Operator)found.row;
    return value->op == OP_REMAINDER && reads(scan->reader, GP_IBM) ? PRODUCT : tokens[found.level];
}

/* COUNT$PH is a parameter and its type, but Q$PH is an SNA of the queue PH. */
static int without_type(const Scan *scan)
{
    GpSna sna;
    Text word = scan->token;
    Text head = text_head(word, text_find(word, "$", ""));
    bool has_type = head.length < word.length && reads(scan->reader, GP_IBM) &&
                    find_family(text_from(word, head.length + 1), 'P') &&
                    !find_sna_class(head, scan->reader->dialect, &sna);
    return has_type ? head.length : word.length;
}

static int word_token(Scan *scan, YYSTYPE *value)
{
    Text word = scan->token;
    GpOperator found = gp_operator_at(yyget_text(scan->scanner));
    if (scan->after_value && (int)found.length == word.length)
        return operator_token(scan, value, found);
    if (reads(scan->reader, GP_IN_H) && text_is(word, "NOT"))
        return NOT;
    value->family = find_family(word, 'P');
    if (scan->after_value && value->family && reads(scan->reader, GP_IBM))
        return FAMILY;
    value->expr = read_word(scan->reader, word);
    return value->expr ? WORD : YYerror;
}

static int quoted_token(Scan *scan, YYSTYPE *value)
{
    if (reads(scan->reader, GP_IN_H) && !scan->after_value) {
        value->expr = read_string(scan->reader, scan->token);
        return value->expr ? STRING : YYerror;
    }
    GpOperator found = gp_operator_at(yyget_text(scan->scanner));
    if (found.length)
        return operator_token(scan, value, found);
    if (text_is(scan->token, "'NOT'"))
        return NOT;
    if (!report_foreign_character(scan->reader, scan->token))
        COMPLAIN(scan->reader, scan->token,
                 TEXT_FORMAT " is no operator; they are 'L', 'LE', 'E', 'NE', 'GE', 'G', 'AND', "
                             "'OR' and 'NOT'%s",
                 TEXT_ARGS(scan->token), scan->after_value ? "" : ", and a string takes \" \"");
    return YYerror;
}

static int stray_token(Scan *scan)
{
    int index = scan->position - scan->token.length;
    if (text_is(scan->token, "$") && (unsigned char)text_at(scan->text, index + 1) >= 0x80)
        index++;
    /* One message serves a run of them. */
    if (!scan->has_failed || scan->former.chars + scan->former.length != scan->token.chars)
        report_stray_character(scan->reader, scan->text, index);
    return YYerror;
}

int next_token(YYSTYPE *value, Span *span, Scan *scan)
{
    scan->former = scan->token;
    int kind = scan_token(value, scan->scanner);
    *span = text_span(scan->token);
    if (kind == TOO_DEEP) {
        scan_fail(scan, *span, "this is nested deeper than the limit of %d", NESTING_LIMIT);
        scan->is_abandoned = true;
    }
    scan->has_failed |= kind == YYerror;
    scan->after_value = kind == WORD || kind == NUMBER || kind == STRING || kind == DOLLAR_NAME ||
                        kind == FAMILY || kind == CLOSE || kind == CLOSE_SQUARE;
    return scan->is_abandoned ? YYEOF : kind;
}
