// A method of the size that apps have: a loop, early exits, an error to pass back and a block.

#define nil ((id)0)

__attribute__((objc_root_class))
@interface List
- (id)objectForKeyedSubscript:(id)key;
- (void)addObject:(id)object;
- (unsigned long)countByEnumeratingWithState:(void *)state
                                     objects:(id __unsafe_unretained *)buffer
                                       count:(unsigned long)size;
@end

__attribute__((objc_root_class))
@interface Article
+ (instancetype)articleWithKey:(id)key;
@property id title;
@property id author;
@property int revision;
@end

__attribute__((objc_root_class))
@interface Store
@property List *inserted;
- (Article *)articleForKey:(id)key;
- (int)save:(id *)error;
- (void)notify:(void (^)(void))handler;
@end

extern id const KeyField, TitleField, AuthorField;
int revision_of(List *entry);
id make_error(id key);
void log_skipped(List *entry);
void show(List *articles);

__attribute__((objc_root_class))
@interface Importer
@property Store *store;
@property int isCancelled;
@end

@implementation Importer

- (int)importEntries:(List *)entries fallbackAuthor:(id)fallback error:(id *)error {
    int changed = 0;
    for (List *entry in entries) {
        if (self.isCancelled)
            return 0;
        id key = entry[KeyField];
        if (!key) {
            log_skipped(entry);
            continue;
        }
        Article *article = [self.store articleForKey:key];
        if (!article) {
            article = [Article articleWithKey:key];
            [self.store.inserted addObject:article];
        } else if (article.revision > revision_of(entry)) {
            if (error)
                *error = make_error(key);
            return 0;
        }
        article.title = entry[TitleField];
        if (entry[AuthorField])
            article.author = entry[AuthorField];
        else
            article.author = fallback;
        changed++;
    }
    if (changed == 0)
        return 1;
    if (![self.store save:error])
        return 0;
    List *inserted = self.store.inserted;
    [self.store notify:^{
        show(inserted);
    }];
    return 1;
}

@end
