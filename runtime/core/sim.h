/* One simulation: all of its state, in one structure. */
#ifndef GP_CORE_SIM_H
#define GP_CORE_SIM_H

#include "base/dictionary.h"
#include "core/chain.h"
#include "core/events.h"
#include "random/stream.h"

/* Generated code knows these as constants; the library reads them at run time. */
#ifdef GP_TRAITS
#define gp_has(sim, trait) ((void)(sim), ((GP_TRAITS) & (trait)) != 0)
#define gp_parameter_slots(sim) ((void)(sim), GP_PARAMETER_SLOTS)
#define gp_block_count(sim) ((void)(sim), GP_BLOCK_COUNT)
#define gp_slots(sim) ((GpEntity **)((sim)->entries + GP_BLOCK_COUNT + 2))
#else
#define gp_has(sim, trait) (((sim)->traits & (trait)) != 0)
#define gp_parameter_slots(sim) ((sim)->model->parameter_slots)
#define gp_block_count(sim) ((sim)->model->block_count)
#define gp_slots(sim) ((sim)->slots)
#endif

enum { GP_DEFAULT_MAX_XACTS = 20000000 };

/* Every entity begins with this, and never moves. */
typedef struct {
    struct GpWatch *watchers; /* its retry chain */
    int64_t number;
    double counted_from; /* the time of its last RESET */
    int32_t serial;      /* order of creation within its class, from 1 */
    int32_t name;
    int32_t cell; /* of a parameter: its place in a transaction, if there is room */
    uint8_t class;
    bool is_spared; /* by the selective RESET or CLEAR that comes next */
    bool is_noted;  /* scratch for retry.c */
} GpEntity;

typedef struct {
    GpEntity **entities;
    uint64_t first, size, count;
} GpDenseRange;

typedef struct {
    /* One has the numbers from 0, and the other those from the first system number. */
    GpDenseRange larger, smaller;
    GpMap sparse;
    GP_ARRAY(GpEntity *) all; /* by serial */
    GpRecords records;
} GpRegistry;

typedef struct {
    GpValue value;        /* UNSPECIFIED until the model gives it one */
    double system_number; /* 0 until it is first evaluated */
    const char *text;
    bool is_bound; /* some slot holds the entity that it names */
} GpName;

typedef struct {
    int64_t created; /* by a GENERATE, since it was primed */
    int32_t row;     /* of the model's table: its own number, until it is replaced */
    bool is_primed;
} GpBlockState;

/* A point in the life of the strings. A collection from here spares all older ones, so that only
 * the running procedure's own temporaries need be known. */
typedef struct {
    size_t count; /* of the strings that were there */
    size_t limit; /* on sim->string_bytes, before the next collection */
} GpStringMark;

typedef enum {
    GP_FAILED_NOT,
    GP_FAILED_MODEL,
    GP_FAILED_DEADLOCK,
    GP_FAILED_FLOOD,
    GP_FAILED_STALL,
    GP_FAILED_ENVIRONMENT,
    GP_FAILED_INTERRUPT,
    GP_EXITED, /* not a failure: EXIT, END or HALT */
} GpFailure;

/* What a request for a facility asks; a request for a storage asks for units. */
enum { GP_SEIZING, GP_INTERRUPTING, GP_OUTRANKING };

/* Why a block has refused a transaction. */
typedef struct {
    enum { GP_REFUSED_BY_ENTITY, GP_REFUSED_BY_CONDITION, GP_REFUSED_AS_PREEMPTED } cause;
    const GpEntity *entity; /* a facility or a storage, or NULL */
    int32_t demand;
} GpRefusal;

/* How a simulation reaches the program around it. Any of these may be NULL. */
typedef struct {
    void (*report)(GpSim *sim, bool lists_all_xacts);
    void (*journal)(GpSim *sim, const char *line); /* SHOW, ANOVA, PUTPIC: part of the results */
    void (*notice)(GpSim *sim, const char *line);  /* a remark on the run, at the present site */
    void (*begin_run)(GpSim *sim);                 /* of a START, STEP or CONTINUE */
    void (*end_run)(GpSim *sim);                   /* of the same, before any report */
    void (*poll)(GpSim *sim);                      /* every few milliseconds: see gp_poll */
    void (*advance)(GpSim *sim, double time);      /* before the clock moves; slows the run */
    void (*alarm)(GpSim *sim, double time);        /* the same, once: see gp_set_alarm */
    void (*integrate)(GpSim *sim);                 /* at both ends of each step of integration */
    /* For a new queue or table: where to keep its stays or values, or NULL. The host owns it. */
    struct GpSample *(*sample_for)(GpSim *sim, const GpEntity *entity);
    /* Before a traced entry, with NULL, and at a traced refusal. */
    void (*trace)(GpSim *sim, const GpXact *x, int block, const GpRefusal *refusal);
} GpHost;

typedef struct {
    const GpHost *host;
    void *host_data;
    uint64_t seed, replication;
    int64_t max_xacts;
    int64_t start;                    /* --start, or 0 */
    const GpValue *overrides;         /* one for each setting, UNSPECIFIED to keep it; or NULL */
    const struct GpData *const *data; /* of --data: ends in NULL, or is NULL */
    bool traces_all;
    const struct GpTraceLimits *trace_limits; /* or NULL */
    const char *const *allowed_folders;       /* --allow-folder: ends in NULL, or is NULL */
    const char *file_tag;                     /* unless NULL, out.txt is written as out.TAG.txt */
    struct GpLedger *ledger;                  /* of the files that the whole run uses; or NULL */
} GpRunOptions;

typedef struct {
    int64_t xact;  /* 0 for any */
    int32_t block; /* 0 for any */
} GpBreakpoint;

struct GpSim {
    double now;
    /* Moves left before generated code hands back control. Whatever needs more care than the
     * inline scheduler takes sets it to 0, and keeps the balance in `reserve`. */
    int64_t fuel;
    int64_t stamp;     /* the last `order` given out */
    GpXact *active;    /* between runs, the next to move or NULL */
    int32_t site;      /* the block being attempted, or the command being run */
    int32_t plus_site; /* the PLUS statement being run, or 0 */
    GpChain current;
    int64_t termination_count;
    int64_t next_report_at; /* the count at the next snap, or 0 */
    int64_t last_xact_number;
    GpTraits traits;
    bool needs_rescan, is_noting, is_tracing;
    bool is_observed; /* a report or a metric is reading it */
    bool is_peeked;   /* the log is reading it, so no entity is made and no name is numbered */
    GpEntity **slots; /* NULL until bound; they lie just after `entries` */
    GpName *names;
    GpBlockState *blocks;
    int64_t *occupants; /* of each block, if GP_USES_OCCUPANCY */
    GpPool pool;
    GpEvents future;

    const GpModel *model;
    GpRunOptions options;
    double reset_at;
    struct GpWindow *window; /* for measuring, or NULL */
    int64_t earlier_entries; /* into all blocks, that RESET has taken off their counts */
    int64_t reserve;
    int64_t turns; /* of PLUS loops and procedures, before the next poll */
    GpChain deferred;
    GpXact *paused; /* between two blocks, and the next to move */
    int64_t stale_events;
    struct {
        double time;         /* or infinity */
        int64_t planted;     /* its events in the future event list, superseded ones too */
        bool needs_planting; /* in the future event list */
    } alarm;
    GP_ARRAY(GpXact *) ties;
    GpStream *tie_stream;
    GpMap xacts_by_number;
    GpMap meetings;
    GpRecords meeting_records, member_records, cohort_records;
    GpMap **kin; /* NULL, or for each block that MB has read, the occupants of each assembly set */

    /* What a refusing block has read, and the retry in progress. */
    GP_ARRAY(GpEntity *) noted;
    GpEntity clock, variables; /* stand-ins, to be watched like entities */
    struct {
        int64_t xact, entries, ticket;
        int32_t block;
        struct GpCohort *cohort;
    } retry;
    GP_ARRAY(struct GpCohort *) woken;
    struct {
        int64_t xact;
        int32_t block, last, step;
        bool is_shared;
    } probe;

    GpRegistry registries[GP_CLASS_COUNT];
    GP_ARRAY(GpEntity *) cell_owners; /* the parameter in each cell, or NULL */
    int name_count;
    GP_ARRAY(int) numbered_names; /* by system number */
    GpMap fixed_names;            /* class and number to slot */
    struct GpLookup *lookups;
    struct GpSteady *steady; /* the latest that this run has kept, or NULL */
    int64_t block_rmult;
    GpSpareNormal spare_normal; /* of all the streams, under --compat */
    bool has_departed;          /* from the original's random numbers */
    bool has_lost_delay;        /* to the rounding of the clock */
    bool has_divided_by_zero;
    bool has_wrapped; /* a value around the range of its cell */

    GP_ARRAY(GpString *) strings;
    size_t string_bytes;
    GpStringMark run_mark;
    GpValue *constants;
    GP_ARRAY(struct GpMatrix *) temporaries;
    int64_t temporary_elements; /* in all of them */
    uintptr_t stack_limit;

    /* The START in progress, and where the commands go on after it. */
    int position;
    bool prints_report, lists_all_xacts;
    int64_t snap_interval;
    int64_t steps_left; /* of a STEP; negative otherwise */
    GP_ARRAY(GpBreakpoint) breakpoints;
    int32_t run_site;       /* of the command that started it */
    bool passes_breakpoint; /* its first move is the one that a STOP held up */
    bool is_between_moves;  /* at the latest poll */
    bool is_running, is_halted, in_experiment, has_traced;

    GpDictionary data_files; /* a GpDataFile for each name that the model has read by */

    /* Parts of the later folders, made on first use. */
    struct GpIntegrator *integrator;
    struct GpFiles *files;
    struct GpReader *reader;
    void (*free_reader)(GpSim *sim);

    GpFailure failure;
    char message[512];
    void *escape; /* the jmp_buf of gp_protect */

    /* Entries into each block. The sign bit sends an entry through gp_observe_entry, which costs
     * the other blocks nothing: the increment sets the flag that is tested. */
    int64_t entries[];
};

/* Where the homes begin. */
#define GP_HOMES_AT(blocks, slots)                                                            \
    ((sizeof(GpSim) + ((size_t)(blocks) + 2 + (slots)) * 8 + GP_CACHE_LINE) / GP_CACHE_LINE * \
     GP_CACHE_LINE)

/* Runs `action`, and returns how it ended. The simulation can be inspected afterwards. */
GpFailure gp_protect(GpSim *sim, void (*action)(GpSim *sim, void *data), void *data);

/* End the innermost gp_protect. gp_stop is GPSS's error stop. */
GP_COLD _Noreturn void gp_fail(GpSim *sim, GpFailure failure, const char *format, ...)
    GP_PRINTF(3, 4);
#define gp_stop(sim, ...) gp_fail(sim, GP_FAILED_MODEL, __VA_ARGS__)

GP_COLD void gp_notice(GpSim *sim, const char *format, ...) GP_PRINTF(2, 3);
void gp_journal(GpSim *sim, const char *format, ...) GP_PRINTF(2, 3);

GP_INLINE void gp_ask_attention(GpSim *sim)
{
    sim->reserve += sim->fuel;
    sim->fuel = 0;
}

GP_INLINE int32_t gp_priority_of(const GpSim *sim, const GpXact *x)
{
    return gp_has(sim, GP_USES_PRIORITIES) ? gp_annex(x)->priority : 0;
}

GP_INLINE void gp_store_priority(const GpSim *sim, GpXact *x, int32_t priority)
{
    if (gp_has(sim, GP_USES_PRIORITIES))
        gp_annex(x)->priority = priority;
}

GP_INLINE int64_t gp_assembly_of(const GpSim *sim, const GpXact *x)
{
    return gp_has(sim, GP_USES_SETS) ? gp_annex(x)->assembly : x->number;
}

GP_INLINE void gp_store_assembly(const GpSim *sim, GpXact *x, int64_t assembly)
{
    if (gp_has(sim, GP_USES_SETS))
        gp_annex(x)->assembly = assembly;
}

/* Call it with 1 as a transaction comes into a block, and with -1 as it goes. */
GP_INLINE void gp_occupy(GpSim *sim, const GpXact *x, int block, int change)
{
    if (!gp_has(sim, GP_USES_OCCUPANCY))
        return;
    sim->occupants[block] += change;
    if (gp_has(sim, GP_USES_KIN) && sim->kin && sim->kin[block])
        gp_map_add(sim->kin[block], gp_assembly_of(sim, x), change);
}

/* Between moves the state is whole, and can be saved. Elsewhere the host may only stop the run. */
GP_COLD void gp_poll(GpSim *sim, bool is_between_moves);

enum { GP_TURNS_PER_POLL = 4096, GP_STRETCH_OF_TURNS = 256 }; /* a WHILE counts each stretch */

/* Keeps a long or endless computation in PLUS within the host's reach. */
GP_INLINE void gp_count_turn(GpSim *sim)
{
    if (GP_UNLIKELY(--sim->turns < 0)) {
        sim->turns = GP_TURNS_PER_POLL;
        gp_poll(sim, false);
    }
}

GP_INLINE bool gp_is_block(const GpSim *sim, int number)
{
    return number >= 1 && number <= sim->model->block_count;
}

/* These two describe a block as it now stands, after any replacement. */
GP_INLINE const GpBlockInfo *gp_block_info(const GpSim *sim, int block)
{
    return &sim->model->blocks[sim->blocks[block].row];
}

GP_INLINE const GpSite *gp_block_site(const GpSim *sim, int block)
{
    return &sim->model->sites[sim->blocks[block].row];
}

GP_INLINE void gp_check_stack(GpSim *sim, const char *name)
{
    if (GP_UNLIKELY((uintptr_t)__builtin_frame_address(0) < sim->stack_limit))
        gp_stop(sim, "%s calls itself too deeply", name);
    gp_count_turn(sim);
}

/* For whatever reads or changes a transaction outside a block. Commands pass NULL, since the
 * active transaction changes with each run that they start. */
GP_INLINE GpXact *gp_active(GpSim *sim, GpXact *x)
{
    if (GP_LIKELY(x))
        return x;
    if (sim->is_running || !sim->active)
        gp_stop(sim, "this needs a transaction, and none is active here");
    return sim->active;
}

#endif
