"""A style that is fitted on a timeline's signals: `league`, and house styles."""
