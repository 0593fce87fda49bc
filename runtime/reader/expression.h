/* The reader's insides: a line of text, the trees read from it, and their values. */
#ifndef GP_READER_EXPRESSION_H
#define GP_READER_EXPRESSION_H

#include "language/operators.h"
#include "language/spelling.h"
#include "reader/reader.h"

enum { GP_MAX_WORD = 250, GP_NO_SLOT = -1 };

typedef enum {
    GP_NODE_NUMBER,
    GP_NODE_STRING,
    GP_NODE_NAME,
    GP_NODE_SNA,       /* children: the entity if it takes one, then any subscripts */
    GP_NODE_LIBRARY,   /* children: the arguments */
    GP_NODE_PROCEDURE, /* the same, for one of the model's */
    GP_NODE_QUANTILE,  /* children: a table or a queue, and the argument */
    GP_NODE_SHARE,     /* the same */
    GP_NODE_NEGATE,
    GP_NODE_NOT,
    GP_NODE_CHAIN, /* children: operands, which are combined from left to right */
} GpNodeKind;

typedef struct GpNode {
    GpNodeKind kind;
    int index;    /* of the name, SNA or procedure; or a sample's class, if that is known */
    int slot;     /* of a name that stands for an entity, or GP_NO_SLOT */
    int operator; /* the row that joins it to the operands before it in a chain */
    GpValue number;
    char *text;
    int child_count;
    struct GpNode *first, *last, *next;
} GpNode;

/* In a query, a storage's name that has no value stands for the capacity, as it does in --set. */
GP_INLINE bool gp_names_capacity(const GpModel *model, const GpNode *node)
{
    return node->kind == GP_NODE_NAME && node->slot != GP_NO_SLOT &&
           model->slots[node->slot].class == GP_STORAGE && !model->names[node->index].has_value;
}

struct GpQuery {
    GP_ARRAY(GpNode *) nodes;
    const GpNode *root;
};

typedef struct {
    GpSim *sim;
    const char *line, *at;
    GpQuery *trees; /* owns the nodes */
    int depth;
    bool is_query;   /* it serves other simulations, and must not disturb them */
    bool adds_names; /* an unknown name is a new one, rather than a mistake */
} GpScanner;

typedef struct {
    char text[GP_MAX_WORD + 1]; /* in upper case; empty if no word came next */
} GpWord;

/* scanner.c. All skip blanks first. */
_Noreturn void gp_reject_text(GpScanner *scanner, const char *format, ...) GP_PRINTF(2, 3);
_Noreturn void gp_reject_word(GpScanner *scanner, const char *noun, const GpSpelling *spelling);
bool gp_scan_is_done(GpScanner *scanner);
void gp_scan_end(GpScanner *scanner);
bool gp_scan_sign(GpScanner *scanner, const char *sign);
GpWord gp_scan_word(GpScanner *scanner);

/* GP_NO_NAME if the simulation has no such name. gp_known_name rejects or adds it instead. */
int gp_find_name(GpSim *sim, const char *word);
int gp_known_name(GpScanner *scanner, const char *word);

/* expression.c */
GpNode *gp_read_expression(GpScanner *scanner);
GpNode *gp_read_factor(GpScanner *scanner);
GpNode *gp_read_experiment(GpScanner *scanner);

/* Notes that the node, if it is a name, stands for an entity of the class. */
GpNode *gp_designate(GpScanner *scanner, GpNode *node, GpClass class);

/* evaluation.c. gp_node_value is never UNSPECIFIED. */
GpValue gp_node_value(GpSim *sim, const GpNode *node);

/* A name that is a whole operand may stand for its system number. */
GpValue gp_operand_value(GpSim *sim, const GpNode *node);
/* 0 for a name that the run has not numbered yet. */
double gp_entity_number(GpSim *sim, const GpNode *node);
void *gp_node_entity(GpSim *sim, const GpNode *node, GpClass class, bool defines);
int gp_node_subscripts(GpSim *sim, const GpNode *element, double *subscripts);

/* samples.c: Quantile and Share, which only a query may have. */
#define GP_NOT_A_FRACTION "Quantile needs a fraction from 0 to 1, such as 0.9, and not %.15g"
#define GP_UNFIXED_LIMIT "the limit of a Share must be fixed before the run"

GP_INLINE bool gp_reads_sample(const GpNode *node)
{
    return node->kind == GP_NODE_QUANTILE || node->kind == GP_NODE_SHARE;
}

/* The entity of that class which the call may mean, or NULL. */
GpEntity *gp_sampled_entity(GpSim *sim, const GpNode *call, GpClass class);
GpValue gp_sample_value(GpSim *sim, const GpNode *call);

/* calls.c: the library's procedures and distributions. */
enum { GP_MAX_FIXED_ARGUMENTS = 9 };

typedef struct {
    const char *name;
    const char *signature; /* as in procedures.def */
    unsigned dialects, effects;
} GpCallInfo;

extern const GpCallInfo gp_calls[];
extern const int gp_call_count;

/* An argument that is a matrix is in `matrices`, at its own position. */
GpValue gp_call(GpSim *sim, int call, int count, const GpValue *values,
                struct GpMatrix *const *matrices);

/* commands.c */
void gp_obey(GpScanner *scanner);

#endif
