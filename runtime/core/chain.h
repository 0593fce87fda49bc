/* A line of transactions, ordered by (key, order).
 *
 * It is a linked list, since nearly every newcomer belongs at or near an end. When one does not,
 * the chain grows a search tree beside the list, and drops it again on becoming empty. */
#ifndef GP_CORE_CHAIN_H
#define GP_CORE_CHAIN_H

#include "core/xact.h"

enum { GP_LONG_CHAIN = 1024 }; /* its members may not stay in the cache */

/* All zeros is an empty chain. The head's `previous`, and an empty chain's tail, mean nothing. */
typedef struct {
    GpXact *head, *tail;
    int64_t count;
    struct GpIndexNode *index;
} GpChain;

GP_INLINE bool gp_precedes(const GpXact *a, const GpXact *b)
{
    return a->key < b->key || (a->key == b->key && a->order < b->order);
}

/* Needs a chain without an index. */
GP_INLINE void gp_chain_append(GpChain *chain, GpXact *x)
{
    x->next = NULL;
    if (chain->head) {
        x->previous = chain->tail;
        chain->tail->next = x;
    } else {
        chain->head = x;
    }
    chain->tail = x;
    chain->count++;
}

void gp_chain_search_and_insert(GpChain *chain, GpXact *x);

GP_INLINE void gp_chain_insert(GpChain *chain, GpXact *x)
{
    if (!chain->head || (!chain->index && gp_precedes(chain->tail, x)))
        gp_chain_append(chain, x);
    else
        gp_chain_search_and_insert(chain, x);
}

/* Ignores the keys, so gp_chain_insert may not be used again until the chain has been empty.
 * `previous` is NULL for the head. */
void gp_chain_splice(GpChain *chain, GpXact *previous, GpXact *x);

void gp_chain_remove(GpChain *chain, GpXact *x);

/* Also prefetches those that will follow. On the current chain, a transaction's `holder` may
 * name one that stands some way behind it. */
GpXact *gp_chain_pop_from_long(GpChain *chain);

/* Needs a chain that is not empty. */
GP_INLINE GpXact *gp_chain_pop(GpChain *chain)
{
    if (GP_UNLIKELY(chain->index || chain->count > GP_LONG_CHAIN))
        return gp_chain_pop_from_long(chain);
    GpXact *x = chain->head;
    chain->head = x->next;
    chain->count--;
    return x;
}

/* Gives keys and orders to those that were appended without. All who come later are behind them. */
void gp_chain_number(GpChain *chain);

/* The first transaction whose demand is at most `room`, or NULL. */
GpXact *gp_chain_first_fit(GpChain *chain, int64_t room, bool has_keys);

void gp_chain_clear(GpChain *chain);

#endif
