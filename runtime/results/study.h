/* What an experiment gives: every replication's values at every point of its sweeps.
 *
 * Nothing in it depends on the order in which replications finish, so threads, ranks and shards
 * all lead to the same bytes. Replications count from 0 here, and from 1 for the user. */
#ifndef GP_RESULTS_STUDY_H
#define GP_RESULTS_STUDY_H

#include "base/dictionary.h"
#include "results/digits.h"
#include "results/result.h"
#include "statistics/interval.h"

enum {
    GP_MAX_POINTS = 10000,
    GP_MAX_REPLICATIONS = 100000000, /* over all points */
    GP_MAX_PERIODS = 100000,         /* in one replication */
    GP_MAX_SHARDS = 1000000,
    GP_KEPT_FAILURES = 10, /* messages, at each point */
    GP_RANKS_PER_CLASS = 8,
};

#define GP_ALL_XACTS "transactions in the model"

typedef GP_ARRAY(double) GpNumbers;

/* The rows of --scenarios are the first sweep. Each of the file's other columns follows as a sweep
 * that moves with it, and gives values to a name of --set or files to one of --data. */
typedef enum {
    GP_SWEEP_PLAIN,
    GP_SWEEP_SCENARIOS,
    GP_SWEEP_SETTING,
    GP_SWEEP_FILE,
    GP_SWEEP_KINDS
} GpSweepKind;

extern const char *const gp_sweep_kinds[GP_SWEEP_KINDS];

typedef struct {
    const char *name;
    GpNumbers values; /* 1, 2 and so on where there are texts */
    GpSweepKind kind;
    GpTexts texts; /* a label or a file for each value, or none */

    /* A range of more than GP_MAX_POINTS values lists only its first. */
    int64_t unlisted;
    double step;
} GpSweep;

GP_INLINE int64_t gp_count_values(const GpSweep *sweep)
{
    return (int64_t)sweep->values.count + sweep->unlisted;
}

double gp_value_at(const GpSweep *sweep, size_t position);

/* Rounded so that 0:1:0.1 has 0.3, and not 0.30000000000000004. */
double gp_nth_of_range(double from, double step, double n);

GP_INLINE bool gp_is_axis(const GpSweep *sweep)
{
    return sweep->kind < GP_SWEEP_SETTING;
}

typedef enum {
    GP_SERIES_METRIC,
    GP_SERIES_RISE,  /* of a queue, in standard deviations of a queue that only wanders */
    GP_SERIES_RATE,  /* of that rise, in a unit of time */
    GP_SERIES_CLOCK, /* only with --every: the three below */
    GP_SERIES_KINDS
} GpSeriesKind;

/* When a replication's first period began, how long all of them lasted, and how many they were. */
#define GP_CLOCK_ORIGIN "origin"
#define GP_CLOCK_LENGTH "length"
#define GP_CLOCK_PERIODS "periods"

/* With --every, a metric has a series for each period, and none for the whole run. */
typedef struct {
    const char *key;
    const char *name; /* a metric's label, if it has one */
    int64_t period;   /* from 1, or 0 */
    int rank;      /* orders a period's series: by rank / GP_RANKS_PER_CLASS, by entity, by rank */
    double absent; /* its value in a replication that never met its entity */
    bool is_constant; /* the model shows that it cannot vary */
    GpNumbers values; /* from the point's first replication; read them with gp_series_value */

    /* Made by gp_summarise. */
    GpInterval interval;
    GpInterval *differences; /* for each sweep, from the point before; none has a count of 0 */
} GpSeries;

typedef struct {
    double from, to;
    bool is_uneven; /* some replications ended before `to` */
} GpPeriod;

typedef struct {
    const char *label, *expression;
} GpLabelled;

typedef enum { GP_UNFINISHED, GP_FINISHED, GP_STOPPED } GpOutcome;

typedef struct {
    int64_t replication;
    char *text;
} GpRemark;

/* The mean content of something in the pilot runs, over successive spans of time. */
typedef struct {
    const char *subject; /* such as "queue LINE"; read it with gp_subject_of */
    double span;
    GpNumbers values;
} GpCurve;

typedef struct {
    int64_t place;              /* among all combinations; the last axis varies fastest */
    int64_t first;              /* 0, but for a shard */
    GP_ARRAY(uint8_t) outcomes; /* a GpOutcome for each replication from the first */
    GpDictionary series[GP_SERIES_KINDS];
    GP_ARRAY(GpPeriod) periods;  /* made by gp_summarise */
    GP_ARRAY(GpRemark) failures; /* the earliest, in order */
    GpRemark notice;             /* the earliest; no text if there is none */
    double warmup;
    GpCurve curve; /* of --warmup auto: the last to settle. The study owns its subject */
    bool grows;    /* some queue does; found by gp_summarise */
    bool lacks_steady_state;
    bool is_imprecise; /* it came to the cap before it met --precision */
} GpPoint;

typedef struct GpStudy {
    const char *run_options; /* that a replay needs too, as a shell would take them */
    const char *options;     /* the others that decide the result */
    GP_ARRAY(GpSweep) sweeps;
    GpPoint *points; /* in order of place; in a search, as they were tried */
    size_t point_count, point_room;
    int64_t replications; /* of each point; with a precision, the cap */
    double precision;     /* a fraction, or 0 */
    bool warms_up;
    double every; /* the length of a period, or 0 */
    GP_ARRAY(GpLabelled) labels;
    bool lists_replications;    /* in its CSV */
    int64_t shard, shard_count; /* from 1; both 0 for a whole experiment */
    bool is_partial;
    struct GpSearch *search; /* or NULL */
    GpTexts texts;
} GpStudy;

GP_INLINE bool gp_has_kind(const GpStudy *study, GpSeriesKind kind)
{
    return kind != GP_SERIES_CLOCK || study->every > 0;
}

/* How many combinations the axes have; INT64_MAX if there are more. */
int64_t gp_count_places(const GpStudy *study);

/* How many places lie between two neighbouring values of the sweep. */
int64_t gp_stride_of(const GpStudy *study, size_t sweep);

/* Which of its values the sweep has at a place. */
size_t gp_position_at(const GpStudy *study, int64_t place, size_t sweep);

/* The other points may move. */
GpPoint *gp_add_point(GpStudy *study, int64_t place);
void gp_free_study(GpStudy *study);

double gp_swept_value(const GpStudy *study, size_t point, size_t sweep);

/* The same as it is shown, which may be a label or a file. */
GpCell gp_swept_cell(const GpStudy *study, size_t point, size_t sweep);
const char *gp_swept_text(GpDigits *digits, const GpStudy *study, size_t point, size_t sweep);

/* The point to compare with along one axis: that with the previous value, or with the first
 * scenario. False if there is none, and in a search. */
bool gp_point_before(const GpStudy *study, size_t point, size_t sweep, size_t *before);

/* The study's shard has the replications of a point from `first` up to but not `end`. */
void gp_share_of(const GpStudy *study, size_t point, int64_t *first, int64_t *end);

/* In words. */
const char *gp_subject_of(const GpCurve *curve);

/* Of a metric that has this label; otherwise the name is the expression. */
const char *gp_expression_of(const GpStudy *study, const char *name);

/* NULL if there is none. */
GpSeries *gp_find_series(const GpPoint *point, GpSeriesKind kind, const char *name, int64_t period);

/* These two make the series if it is new. It is then constant if that of the first period is. */
GpSeries *gp_period_series(GpPoint *point, GpSeriesKind kind, const char *name, int64_t period,
                           int rank, double absent);
GpSeries *gp_series(GpPoint *point, GpSeriesKind kind, const char *name, int rank, double absent);
void gp_put_value(const GpPoint *point, GpSeries *series, int64_t replication, double value);
void gp_put_outcome(GpPoint *point, int64_t replication, GpOutcome outcome);
void gp_put_failure(GpPoint *point, int64_t replication, const char *text);
void gp_put_notice(GpPoint *point, int64_t replication, const char *text);

/* Forgets the replications from `end` on. */
void gp_cut_point(GpPoint *point, int64_t end);

/* Forgets the series of the periods after the first `count`. */
void gp_cut_periods(GpPoint *point, int64_t count);

/* How many a finished replication reached; 0 without --every. */
int64_t gp_count_periods(const GpPoint *point, int64_t replication);

GpOutcome gp_outcome(const GpPoint *point, int64_t replication);
int64_t gp_count_outcomes(const GpPoint *point, GpOutcome outcome);
int64_t gp_point_end(const GpPoint *point);

/* NaN if it is missing, or if the replication did not finish or did not reach the period. */
double gp_series_value(const GpPoint *point, const GpSeries *series, int64_t replication);

#define GP_EACH_SERIES(it, point, kind)                                                \
    for (size_t it##_at = 0; it##_at < (point)->series[kind].records.count; it##_at++) \
        for (GpSeries *it = (point)->series[kind].records.items[it##_at]; it; it = NULL)

#endif
