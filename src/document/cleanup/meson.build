cleanup_sources = files(
  'basket.c',
  'collection.c',
  'copies.c',
  'estimate.c',
  'outcome.c',
  'pick.c',
  'question.c',
  'removal.c',
  'remover.c',
  'review.c',
  'survey.c',
)
