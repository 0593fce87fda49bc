/* Text to tree: each case is a model, and its tree or its messages written out. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

#include "syntax/parse.h"

#define WORLD "; dialect: world\n"
#define CLASSIC "* dialect: classic\n"
#define PC "; dialect: pc\n"
#define H "* dialect: h\n"

typedef struct {
    const char *model, *expected;
} Case;

static void write_expr(GString *out, const Expr *expr);

static void write_exprs(GString *out, ExprList list, const char *open, const char *between,
                        const char *close)
{
    g_string_append(out, list.count ? open : "");
    FOR_EACH (Expr, expr, list) {
        g_string_append(out, expr_index ? between : "");
        if (expr)
            write_expr(out, expr);
    }
    g_string_append(out, list.count ? close : "");
}

static void write_expr(GString *out, const Expr *expr)
{
    static const char *const operators[] = {
        "^",  "*", "/",  "\\", "@",  "+", "-", "<",
        "<=", ">", ">=", "=",  "!=", "&", "|", [OP_NEGATE] = "-",
        "~"};
    static const char *const families[] = {"", ":H", ":B", ":L", ":F"};
    if (expr->kind == EXPR_NUMBER)
        g_string_append_printf(out, "%g", expr->number);
    else if (expr->text)
        g_string_append_printf(out, expr->kind == EXPR_STRING ? "'%s'" : "%s", expr->text);
    else if (expr->kind == EXPR_SNA)
        g_string_append(out, gp_snas[expr->sna].spelling);
    else if (expr->kind == EXPR_UNARY || expr->kind == EXPR_HERE)
        g_string_append(out, expr->kind == EXPR_HERE ? "here" : operators[expr->op]);
    if (expr->kind == EXPR_SNA)
        write_exprs(out, expr->args, "{", ",", "}");
    else if (expr->kind == EXPR_ELEMENT)
        write_exprs(out, expr->args, "[", ",", "]");
    else if (expr->kind == EXPR_RANGE)
        write_exprs(out, expr->args, "", "..", "");
    else
        write_exprs(out, expr->args, "(", expr->kind == EXPR_BINARY ? operators[expr->op] : ",",
                    ")");
    g_string_append_printf(out, "%s%.1s", families[expr->family], &expr->sign);
}

static void write_statements(GString *out, StmtList statements)
{
    static const char *const kinds[] = {"",     "procedure", "seq",   "temporary", "declare", "let",
                                        "call", "if",        "while", "goto",      "return"};
    FOR_EACH (Stmt, stmt, statements) {
        g_string_append(out, stmt_index ? "; " : "");
        write_exprs(out, (ExprList){&stmt->label, stmt->label != NULL}, "", "", ": ");
        g_string_append(out,
                        stmt->kind == STMT_VERB ? gp_verbs[stmt->verb].name : kinds[stmt->kind]);
        write_exprs(out, (ExprList){&stmt->operator, stmt->operator!= NULL }, " ", "", "");
        write_exprs(out, stmt->operands, " ", ",", "");
        if (stmt->points.count)
            g_string_append_printf(out, " %c", stmt->function_type);
        write_exprs(out, stmt->points, " ", ",", "");
        if (stmt->families || stmt->classes)
            g_string_append_printf(out, " 0x%x", stmt->families | stmt->classes);
        g_string_append(out, stmt->is_weighted ? " weighted" : "");
        g_string_append(out, stmt->replaces ? " again" : "");
        g_string_append(out, stmt->is_broken ? " broken" : "");
        g_string_append(out, stmt->body.count ? " <" : "");
        write_statements(out, stmt->body);
        g_string_append(out, stmt->body.count ? ">" : "");
    }
}

typedef struct {
    const char *tree, *messages, *dialect;
    int errors;
} Outcome;

static Outcome parse_at(Arena *arena, const char *path, const char *text, ParseOptions options)
{
    Diagnostics *diagnostics = diagnostics_new(arena);
    const Deck *deck =
        parse_deck(arena, diagnostics, source_from_text(arena, path, text, strlen(text)), &options);
    suggest_dialect(diagnostics, deck);
    GString *tree = g_string_new(NULL);
    FOR_EACH (Job, job, deck->jobs)
        write_statements(g_string_append(tree, job_index ? " || " : ""), job->statements);
    char *messages = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&messages, &length);
    diagnostics_print(diagnostics, out);
    fclose(out);
    return (Outcome){arena_adopt(arena, g_string_free(tree, FALSE), g_free),
                     arena_adopt(arena, messages, free), gp_dialects[deck->dialect].name,
                     diagnostics_error_count(diagnostics)};
}

static Outcome parse(void **state, const char *text)
{
    return parse_at(*state, "m.gps", text, (ParseOptions){0});
}

static bool has_error(Outcome outcome, const char *expected)
{
    if (outcome.errors == 1 && strstr(outcome.messages, expected))
        return true;
    print_error("expected only \"%s\", got:\n%.600s\n", expected, outcome.messages);
    return false;
}

static void check_trees(void **state, const Case *cases, size_t count)
{
    int failures = 0;
    for (size_t i = 0; i < count; i++) {
        Outcome outcome = parse(state, cases[i].model);
        if (outcome.errors > 0 || strcmp(outcome.tree, cases[i].expected) != 0) {
            print_error("expected %s\n     got %s\n%s", cases[i].expected, outcome.tree,
                        outcome.messages);
            failures++;
        }
    }
    assert_int_equal(failures, 0);
}

static void world_is_read_as_people_write_it(void **state)
{
    static const Case cases[] = {
        {"simulate\n* note\n\n 10 top\tgenerate\xc2\xa0"
         "7, 4,, ; \xe0\xe1",
         "TOP: GENERATE 7,4"},
        {"TRANSFER 0.2 A B\nTRANSFER,A\nTRANSFER,.5,A",
         "TRANSFER 0.2,A,B; TRANSFER ,A; TRANSFER 0.5,A"},
        {"GENERATE,,,1\nTERMINATE,1\nSEIZE, A", "GENERATE ,,,1; TERMINATE 1; SEIZE A"},
        {"TEST GE,Q1,-2\nUNLINK E,B,1\nUNLINK LE C,B,ALL",
         "TEST GE Q{1},-2; UNLINK E,B,1; UNLINK LE C,B,ALL"},
        {"ASSIGN FN$F-,P*3\nSAVEVALUE N+, *$A", "ASSIGN FN{F}-,P{P{3}}; SAVEVALUE N+,P{A}"},
        {"ADVANCE MX*K(*1,P$C),X$END\nPREEMPT Q*7,PR",
         "ADVANCE MX{P{K},P{1},P{C}},X{END}; PREEMPT Q{P{7}},PR"},
        {"SHOW \"a;\"\"b\" ; c\nQUEUE TABLE", "SHOW 'a;\"b'; QUEUE TABLE"},
        {"SHOW -A^2^3#4@5+6<7'NE'8&9|'NOT'1", "SHOW ((((((((-(A)^(2^3))*4)@5)+6)<7)!=8)&9)|~(1))"},
        {"A FUNCTION RN1,E3 ; c\n.1,Q1/ .5 , (1/2)/\n; c\n1,B\nBUFFER",
         "A: FUNCTION RN{1} E 0.1,Q{1},0.5,(1/2),1,B; BUFFER"},
        {"A FUNCTION P1,L2\n,5/,6", "A: FUNCTION P{1} L ,5,,6"},
        {"/* a\nb */\nPROCEDURE f(a) BEGIN /* END; */ TEMPORARY MATRIX m[2,3];\n"
         "l: IF (a=1) THEN BEGIN GOTO l; END; ELSE m[1,a] = g();\nEND; done\nSTART 1",
         "procedure A <seq <temporary M[2,3]; L: if (A=1) <seq <goto L>; let M[1,A],G>>>; START 1"},
        {"PROCEDURE f() IF (1) THEN RETURN;\nELSE WHILE (1) DO g(\"END;\");\nHALT",
         "procedure <if 1 <return; while 1 <call G('END;')>>>; HALT"},
    };
    check_trees(state, cases, G_N_ELEMENTS(cases));
}

static void classic_has_types_lists_and_ranges(void **state)
{
    static const Case cases[] = {
        {CLASSIC " TOP   GENERATE   K5,,,,,2PF,1PL  IN, OUT\n       TERMINATE      GONE",
         "TOP: GENERATE 5 0x18; TERMINATE"},
        {CLASSIC "GENERATE 5, 2,,,,3,F\n ADVANCE                   WORK ; far",
         "GENERATE 5,2 0x10; ADVANCE WORK"},
        {CLASSIC "ASSIGN 1-4+,MP3PF,,PB\nSAVEVALUE 1,*2,H\nLOOP 3PH,*-2\nLINK 1,2PL",
         "ASSIGN 1..4:B+,MP{3}:F; SAVEVALUE 1:H,P{2}; LOOP 3:H,(here-2); LINK 1,2:L"},
        {CLASSIC "2 MATRIX MH,2,3\nMSAVEVALUE 2,1-2,1,FN*PH3,MH",
         "2:H: MATRIX ,2,3; MSAVEVALUE 2:H,1..2,1,FN{PH{3}}"},
        {CLASSIC "STORAGE S$A,3/S4-S7,1\n5 STORAGE 2",
         "A: STORAGE 3; 4..7: STORAGE 1; 5: STORAGE 2"},
        {CLASSIC "INITIAL XH1-XH4,-2/MH1(1-2,3),7/LS1-3",
         "INITIAL XH{1..4},-2; INITIAL MH{1,1..2,3},7; INITIAL LS{1..3}"},
        {CLASSIC "CLEAR X1-X3,MH$A\nT TABLE M1-,0,5,W9",
         "CLEAR X{1..3},MH{A}; T: TABLE M1-,0,5,9 weighted"},
        {CLASSIC "1 BVARIABLE FU1*Q1'G'2+LS*3\n2 VARIABLE P1*2@3 + 1 SUM",
         "1: BVARIABLE ((FU{1}&(Q{1}>2))|LS{P{3}}); 2: VARIABLE (((P{1}*2)@3)+1)"},
        {CLASSIC "A EQU 5(2),F,Q\nB SYN 3", "B: EQU 3; A: EQU 5 0xa"},
        {CLASSIC "1 FUNCTION RN1,D2\n.5    1     1     2\n GENE 1",
         "1: FUNCTION RN{1} D 0.5,1,1,2; GENERATE 1"},
        {CLASSIC "A GENERATE 1\n START 1\nA GENERATE 2\n JOB\nEND PRINT 1\n REALLOCATE XAC,5\n "
                 "END\n BUFFER",
         "A: GENERATE 1; START 1; A: GENERATE 2 again || END: ADVANCE"},
    };
    check_trees(state, cases, G_N_ELEMENTS(cases));
}

static void pc_orders_by_line_number(void **state)
{
    static const Case cases[] = {
        {PC "20 ADVANCE 1\n10 GENERATE 6 FN$XP\n12.5 TEST NE P1 3 A\n20 SEIZE A in use\n30 ; c\n"
            "PLOT Q1,5\nSTART 1\n10 GENERATE 7,1 again\nREPORT A.REP,NOW",
         "GENERATE 6,FN{XP}; TEST NE P{1},3,A; SEIZE A; START 1; GENERATE 7,1 again; REPORT "
         "'A.REP',NOW"},
    };
    check_trees(state, cases, G_N_ELEMENTS(cases));
}

static void h_control_statements_become_plus(void **state)
{
    static const Case cases[] = {
        {H " ADVANCE 80*FRN1,_ c\n   &M(PH(K)) * c\n LOOP (K)PH,*+2\n TERMINATE                Bad",
         "ADVANCE (80*FRN{1}),&M[PH{K}]; LOOP K:H,(here+2); TERMINATE"},
        {H " LOOP K$PH,*+2\n MARK 2$PL\n ADVANCE Q$PH+MP$T$PF",
         "LOOP K:H,(here+2); MARK 2:L; ADVANCE (Q{PH}+MP{T}:F)"},
        {H " STORAGE S(A),&N/2/S(B),3\nA BLET MH(M,1,2)='E'||'it''s'",
         "A: STORAGE (&N/2); B: STORAGE 3; A: BLET <let MH{M,1,2},CATENATE('E','it's')>"},
        {H " DO &I=1,&N\n CLEAR\n BUFFER\nL ENDDO",
         "declare &#1; let &#1,&N; let &I,1; while (&I<=&#1) <seq <CLEAR; L: seq; let &I,(&I+1)>>; "
         "BUFFER"},
        {H " IF (&A'G'1)AND(NOT(&B))\n GOTO L\n ELSEIF &A = 2 c\n ELSE\nL HERE\n ENDIF",
         "if ((&A>1)&~(&B)) <seq <goto L>; seq <if (&A=2) <seq; seq <L: seq>>>>"},
        {H " PUTPIC FILE=O,LINES=2,(1,(&I,&I=3,1,-1))\n* *\nEND\n BPUTPIC PICTURE=T\nT PICTURE\nx",
         "call #PICTURE('O','* *\nEND\n'); call #PUT(1); let &I,3; while (&I>=1) <seq <call "
         "#PUT(&I); "
         "let &I,(&I+-1)>>; call #PUT_END; BPUTPIC <call #PICTURE('','x\n'); call #PUT_END>"},
        {H " VCHAR*4 &S\nD FILEDEF 'a b'\n GETLIST FILE=D,END=L,(&S,&N)",
         "declare &S; call #FILEDEF('D','a b'); call #GET_LINE('D'); call #EXPECT(2,-1); "
         "if #AT_END <goto L>; let &S,#GET_WORD; "
         "if #AT_END <goto L>; let &N,#GET_NUMBER"},
        {H "A STARTMACRO\n#A SEIZE #B\n ENDMACRO\nB STARTMACRO\nA MACRO ,#A1\n ENDMACRO\nA MACRO "
           "L,M\nB MACRO Z",
         "L: SEIZE M; SEIZE Z1"},
    };
    check_trees(state, cases, G_N_ELEMENTS(cases));
}

static void each_slip_gets_one_message(void **state)
{
    static const Case cases[] = {
        {"A GENERAT 5", "1:3: error: unknown verb 'GENERAT'; did you mean GENERATE?"},
        {"A FUNCTON RN1,D1\n1,2", "did you mean FUNCTION?"},
        {H " SEZE JOE  GET THE BARBER", "unknown verb 'SEZE'; did you mean SEIZE?"},
        {H "        SEZE XTORAGE  GET IT", "did you mean SEIZE?"},
        {CLASSIC " DEART LINE  END OF WAIT", "did you mean DEPART?"},
        {"DEART Line 1", "did you mean DEPART?"},
        {" Line DEART Line", "did you mean DEPART?"},
        {"Line TSET E 1,2", "did you mean TEST?"},
        {" LOPO Line 1", "did you mean LOOP?"},
        {"Done", "a label needs its block on the same line"},
        {"A: SEIZE B", "1:2: error: a label takes no colon"},
        {"Q1 STORAGE 2", "spells an SNA"},
        {"A VARIABLE P1*2", "1:14: error: '*' marks indirect addressing; write '#'"},
        {"ADVANCE P1 + 2", "takes parentheses: (P1 + 2)"},
        {"ADVANCE Exponential(1,0,5)", "takes parentheses: (Exponential(1,0,5))"},
        {"A EQU 0,5", "a point, not a comma: 0.5"},
        {"TRANSFER 0,25,A,B", "a point, not a comma: 0.25"},
        {"A FUNCTION RN1,D2\n0,5,1/1,2", "2:1: error: a point is x,y: a fraction takes"},
        {"A FUNCTION RN1,D3\n.5,1/1,2\nSTART 1", "D3 promises 3 points, but 2 follow"},
        {"SEIZE \xd0\xa1PU", "retype the word as CPU"},
        {"S\xd0\x95IZE A", "1:2: error: this '\xd0\x95' is not the Latin letter"},
        {"SHOW \xe2\x80\x9c"
         "a\xe2\x80\x9d",
         "word processor's character; write \""},
        {"ASSIGN 1,\xe2\x80\x93"
         "5",
         "word processor's character; write -"},
        {"SHOW \"\xe0\"", "--encoding"},
        {"SHOW \"a", "no closing quote"},
        {"SHOW 1e999", "too large"},
        {"SHOW MX$A", "a row and a column"},
        {"SHOW (1 ; c", "1:8: error: expected ')'"},
        {"PROCEDURE f() BEGIN\na = 1\nEND;", "2:6: error: expected ';'"},
        {"PROCEDURE f() BEGIN a = 1;", "has no END"},
        {"PROCEDURE f() a = 1; /* c */ b = 2;", "the procedure has ended"},
        {"PROCEDURE f() X$A = 1;", "not assign to it"},
        {WORLD "END\nSTART 1", "END is not part of the dialect world"},
        {"; dialect: gpss", "unknown dialect"},
        {CLASSIC "HELPB SUB,1", "HELPB is not supported"},
        {CLASSIC "SEIZE 1PH", "takes a type suffix"},
        {PC "10 GENERATE 1\n20 TERMINATE\nSTART 1\n15 BUFFER", "not inserted"},
        {H " DO &I=1,2", "this DO has no ENDDO"},
        {H " ENDIF", "this ENDIF has no IF"},
        {H " PUTPIC LINES=2\nx", "ends before this picture"},
        {H "A STARTMACRO\n SEIZE #A\n ENDMACRO\nA MACRO B?", "5:10: error: unexpected '?'"},
        {H "A STARTMACRO\nA MACRO\nA MACRO\n ENDMACRO\nA MACRO",
         "6:1: error: included files and macros are nested"},
    };
    int failures = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        failures += !has_error(parse(state, cases[i].model), cases[i].expected);
    assert_int_equal(failures, 0);
}

static void broken_statements_keep_their_labels(void **state)
{
    Outcome outcome = parse(state, "A SEIZE (\nB STORAGE )\nSTART ?\nC ADVANSE 1\n"
                                   "PROCEDURE f(n) BEGIN a = ; b = 1; c = +; END;\nBUFFER");
    assert_int_equal(outcome.errors, 6);
    assert_string_equal(
        outcome.tree,
        "A: SEIZE broken; B: STORAGE broken; C: ADVANCE broken; procedure N broken; BUFFER");
}

static void only_marks_choose_a_dialect(void **state)
{
    static const Case cases[] = {
        {"SIMULATE\n10 GENERATE 5\nA BVARIABLE (Q1&B)\nSHOW \"&A Q(1)\" ; Q(1)", "world"},
        {"PROCEDURE f() BEGIN\nEND", "world"},
        {"EXP FUNCTION RN1,D1\n1,1\nADVANCE (1+2)", "world"},
        {"GENERATE 5\nEND", "classic"},
        {"STORAGE S$A,3", "classic"},
        {"10 STORAGE S$A,3\n20 GENERATE 5", "classic"},
        {"EXP FUNCTION RN1,D1\n1,1", "classic"},
        {"10 ASSIGN 1,2,PH", "classic"},
        {"1 VARIABLE 2", "classic"},
        {"10 GENERATE 5\n20 END", "pc"},
        {"10 GENERATE 5 \xe0\xe1", "pc"},
        {"GENERATE 5.5\nEND", "h"},
        {" INTEGER &I", "h"},
        {"TEST E Q(LINE),0", "h"},
        {" PUTPIC\nEND", "h"},
        {" REALLOCATE COM,32720", "h"},
        {" BLET PH1=5", "h"},
        {"ADVANCE 80*P1\nEND", "h"},
        {"ADVANCE 80*P1", "world"},
        {"SAVEVALUE SUM+,FN*3\nTRANSFER ,BACK+2\nEND", "classic"},
        {"GENERATE 5\n       END        RETURN TO THE SYSTEM", "classic"},
        {"GENERATE 5\nEND TERMINATE 1 ; the last block", "world"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_string_equal(parse(state, cases[i].model).dialect, cases[i].expected);
    ParseOptions forced = {.has_dialect = true, .dialect = GP_DIALECT_PC};
    assert_string_equal(parse_at(*state, "m.gps", H "END", forced).dialect, "pc");
    assert_non_null(strstr(parse(state, "GENERATE 5\nEND").messages, "because of a final END"));
    assert_true(has_error(parse(state, "GENERATE 5\nJOB"), "try --dialect classic"));
    assert_non_null(strstr(parse(state, "       SEIZE      1   TAKE IT").messages, "try --dia"));
}

static const char *repeat(void **state, const char *start, const char *open, const char *middle,
                          const char *close, int count)
{
    GString *text = g_string_new(start);
    for (int i = 0; i < count; i++)
        g_string_append(text, open);
    g_string_append(text, middle);
    for (int i = 0; i < count; i++)
        g_string_append(text, close);
    return arena_adopt(*state, g_string_free(text, FALSE), g_free);
}

static void limits_are_stated(void **state)
{
    assert_int_equal(parse(state, repeat(state, "SHOW ", "(", "1", ")", 200)).errors, 0);
    assert_int_equal(parse(state, repeat(state, "SHOW ", "1+", "1", "", 1999)).errors, 0);
    assert_true(
        has_error(parse(state, repeat(state, "SHOW ", "(", "1", ")", 201)), "limit of 200"));
    assert_true(
        has_error(parse(state, repeat(state, "SHOW ", "1+", "1", "", 2000)), "limit of 2000"));
    assert_true(has_error(parse(state, repeat(state, "SHOW ", "~", "1", "", 50000)), "too deeply"));
    assert_true(has_error(parse(state, repeat(state, "PROCEDURE f() ", "BEGIN ", "", "END; ", 201)),
                          "limit of 200"));
    assert_true(
        has_error(parse(state, repeat(state, H, " IF 1\n", "", " ENDIF\n", 300)), "limit of 200"));
    assert_true(
        has_error(parse(state, repeat(state, H " IF 1\n", " ELSEIF 1\n", " ENDIF", "", 600)),
                  "limit of 500"));
}

static void included_files_are_confined(void **state)
{
    Arena *arena = *state;
    g_autofree char *top = g_dir_make_tmp(NULL, NULL);
    const char *folder = arena_printf(arena, "%s/models", top);
    const char *outside = arena_printf(arena, "%s/models.txt", top);
    const char *part = arena_printf(arena, "%s/part.txt", folder);
    const char *circle = arena_printf(arena, "%s/circle.txt", folder);
    const char *link = arena_printf(arena, "%s/link.txt", folder);
    const char *model = arena_printf(arena, "%s/m.gps", folder);
    assert_true(g_mkdir(folder, 0700) == 0 && symlink(outside, link) == 0 &&
                g_file_set_contents(outside, "HALT", -1, NULL) &&
                g_file_set_contents(part, "BUFFER", -1, NULL) &&
                g_file_set_contents(circle, "INCLUDE \"circle.txt\"", -1, NULL));

    ParseOptions plain = {0};
    ParseOptions wider = {.allowed_folders = (const char *[]){top, NULL}};
    assert_string_equal(parse_at(arena, model, "INCLUDE \"PART.TXT\"\nMARK", plain).tree,
                        "BUFFER; MARK");
    assert_string_equal(parse_at(arena, model, PC "@part.txt", plain).tree, "BUFFER");
    assert_string_equal(parse_at(arena, model, "INCLUDE \"link.txt\"", wider).tree, "HALT");
    assert_true(has_error(parse_at(arena, model, "INCLUDE \"link.txt\"", plain), "outside"));
    assert_true(has_error(parse_at(arena, model, "INCLUDE \"..\\models.txt\"", plain), "outside"));
    assert_true(has_error(parse_at(arena, model, "INCLUDE \"circle.txt\"", plain), "limit of 20"));

    const char *made[] = {link, circle, part, outside, folder, top};
    for (size_t i = 0; i < G_N_ELEMENTS(made); i++)
        g_remove(made[i]);
}

static void a_command_string_has_one_span(void **state)
{
    Span where = {source_from_text(*state, "m.gps", "0123456789", 10), 2, 5};
    StmtList statements = parse_command_string(*state, diagnostics_new(*state),
                                               "A EQU 1+2\nSTART 1,NP", where, false);
    assert_int_equal(statements.count, 2);
    assert_memory_equal(&statements.items[0]->operands.items[0]->span, &where, sizeof where);
    assert_memory_equal(&statements.items[1]->span, &where, sizeof where);
}

static int open_arena(void **state)
{
    *state = arena_new();
    return 0;
}

static int close_arena(void **state)
{
    arena_free(*state);
    return 0;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(world_is_read_as_people_write_it),
        cmocka_unit_test(classic_has_types_lists_and_ranges),
        cmocka_unit_test(pc_orders_by_line_number),
        cmocka_unit_test(h_control_statements_become_plus),
        cmocka_unit_test(each_slip_gets_one_message),
        cmocka_unit_test(broken_statements_keep_their_labels),
        cmocka_unit_test(only_marks_choose_a_dialect),
        cmocka_unit_test(limits_are_stated),
        cmocka_unit_test(included_files_are_confined),
        cmocka_unit_test(a_command_string_has_one_span),
    };
    return cmocka_run_group_tests(tests, open_arena, close_arena);
}
