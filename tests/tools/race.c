/* Usage: race locked|unlocked
 * Two threads put a key into a table, to show that ThreadSanitizer tells the two apart. */
#include "base/lock.h"

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static bool locks;

static void *insert(void *table)
{
    if (locks)
        pthread_mutex_lock(&lock);
    g_hash_table_add(table, table);
    if (locks)
        pthread_mutex_unlock(&lock);
    return NULL;
}

int main(int argc, char **argv)
{
    g_autoptr(GHashTable) table = g_hash_table_new(NULL, NULL);
    pthread_t other;
    locks = argc > 1 && g_str_equal(argv[1], "locked");
    if (pthread_create(&other, NULL, insert, table) != 0)
        return 2;
    insert(table);
    pthread_join(other, NULL);
    return 0;
}
