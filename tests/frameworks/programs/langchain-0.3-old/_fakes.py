from langchain_fakes import NeverStops, acts
